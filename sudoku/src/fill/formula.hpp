#pragma once

#include <optional>

#include "common/random.hpp"
#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku::filling {

/// Lays the givens over a perfect grid from one of the usual formulas, whose digits are renamed to suit them. Returns
/// nothing unless it agrees with all but a few, as it does if they are few or were cut from such a grid.
std::optional<Grid> fit_formula(const Grid& givens, Random& random);

}  // namespace dlx::sudoku::filling
