#pragma once

#include <cstddef>

#include "common/random.hpp"
#include "dlx/sudoku/grid.hpp"
#include "fill/team.hpp"

namespace dlx::sudoku::filling {

/// Empties a few cells around a repeat of the full `grid` and refills them by the library's partial cover, again and
/// again, until the budget is spent or the penalty is down to `bound`. Unlike the local searches, this may spoil a box
/// for a gain.
void resolve_windows(const Grid& givens, Grid& grid, std::size_t bound, const Budget& budget, Random& random);

}  // namespace dlx::sudoku::filling
