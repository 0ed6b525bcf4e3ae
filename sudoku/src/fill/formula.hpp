#pragma once

/// Perfect grids that a formula gives. The usual ones are all addition tables of abelian groups, with their rows,
/// columns and digits permuted.

#include <optional>

#include "common/random.hpp"
#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku::filling {

/// Lays the givens over the grid of one such formula, whose digits are renamed to suit them. Returns nothing unless it
/// agrees with all but a few, as it does if they are few or were cut from it.
std::optional<Grid> fit_formula(const Grid& givens, Random& random);

/// Works out the group and the permutations from the givens, which takes many in each line. Any other givens soon
/// contradict it, and it returns nothing. The grid keeps the givens, but is not sure to be perfect.
std::optional<Grid> fit_group_table(const Grid& givens);

}  // namespace dlx::sudoku::filling
