#pragma once

#include <cstdint>
#include <functional>

#include "common/random.hpp"
#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku::generating {

/// The solutions of a puzzle, up to `most`.
using Counter = std::function<std::uint64_t(const Grid& puzzle, std::uint64_t most)>;

/// Starts with the digits that `full` has in the pattern's filled cells, and changes one or two at a time so that the
/// solutions mostly get fewer. Offers each puzzle that has just one. False if it gives up before one is accepted.
bool anneal_givens(const Grid& full, const Grid& pattern, Random& random, const Counter& count,
                   const std::function<bool(const Grid&)>& accept);

}  // namespace dlx::sudoku::generating
