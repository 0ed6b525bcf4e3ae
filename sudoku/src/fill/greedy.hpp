#pragma once

#include "dlx/sudoku/grid.hpp"
#include "fill/budget.hpp"
#include "fill/random.hpp"

namespace dlx::sudoku::filling {

/// Gives each empty cell a digit that its box lacks. While the budget lasts it looks for one that clashes least;
/// after that it takes any, in time proportional to the cells.
void fill_greedily(Grid& grid, const Budget& budget, Random& random);

}  // namespace dlx::sudoku::filling
