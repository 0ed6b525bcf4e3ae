#pragma once

#include <optional>

#include "common/budget.hpp"
#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku::filling {

/// Looks for a perfect grid by belief propagation, which suits givens that do not clash and leave
/// few candidates. Returns each cell's most believed digit once those are a perfect grid, or when it gives up. Returns
/// nothing if a cell has no candidate.
std::optional<Grid> believe(const Grid& givens, const Budget& budget);

}  // namespace dlx::sudoku::filling
