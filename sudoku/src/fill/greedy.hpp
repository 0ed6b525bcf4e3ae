#pragma once

#include "common/random.hpp"
#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku::filling {

/// Gives each empty cell a digit that its box lacks, and if possible its row and column too.
/// It is fast enough to run when there is no time left.
void fill_greedily(Grid& grid, Random& random);

}  // namespace dlx::sudoku::filling
