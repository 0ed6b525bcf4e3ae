#pragma once

#include <cstddef>

#include "common/random.hpp"
#include "dlx/sudoku/grid.hpp"
#include "fill/team.hpp"

namespace dlx::sudoku::filling {

enum class Heating {
    anneal,  ///< Melts the grid and lets it set anew, which takes many moves for each cell.
    reheat,  ///< Warms and cools in short cycles, so it can go on from run to run.
    polish,  ///< Stays cool, so that only the repeats that are there move about.
};

/// Runs a swap search from the full grid `start` on each thread, and returns the best grid that any has seen, which
/// may be worse than `start` if that has repeats in its boxes. Stops early at `enough` repeats beyond the givens' own.
/// The shape must fit `SwapSearch`.
Grid improve_by_swaps(const Grid& givens, const Grid& start, Heating heating, std::size_t enough, const Budget& budget,
                      Team& team, Random& random);

}  // namespace dlx::sudoku::filling
