#pragma once

#include "common/random.hpp"
#include "dlx/sudoku/grid.hpp"
#include "fill/team.hpp"

namespace dlx::sudoku::filling {

/// Fills a grid stack by stack, or band by band if that suits it, and leaves empty the cells that it cannot fill with
/// at most one repeat. `has_clashes` says whether there are repeats already.
///
/// While many stacks are to come, each digit of a box has a choice of rows, and a stack is solved in a few moves a
/// cell. Only the last few are hard, so they get most of the budget, and the others leave them the best rows. With
/// no budget left they are all still filled in haste, until its whole has expired.
void fill_by_stacks(Grid& grid, bool has_clashes, const Budget& budget, Team& team, Random& random);

}  // namespace dlx::sudoku::filling
