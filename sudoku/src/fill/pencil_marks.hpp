#pragma once

#include "dlx/sudoku/fill.hpp"

namespace dlx::sudoku::filling {

/// Local search moves digits between cells freely, so a grid with pencil marks goes to the partial-cover search.
FillResult fill_within_marks(const Grid& givens, const FillSettings& wanted, const Limits& limits);

}  // namespace dlx::sudoku::filling
