#pragma once

#include <optional>
#include <span>

#include "common/budget.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "model/constraints.hpp"
#include "rules/rulebook.hpp"

namespace dlx::sudoku {

/// The encoding for a search with these settings, or nothing if its budget expires first. A search with checkpoints
/// always gets one, since they name the whole problem. Any weights have been checked.
std::optional<Encoding> encode(const CheckedPuzzle& puzzle, const Settings& settings, const Budget& budget,
                               std::span<const Cost> weights = {});

/// A puzzle with rules as constraints on its cells, unless the rules need more than that or the budget expires.
std::optional<Constraints> constraints_of(const CheckedPuzzle& puzzle, Budget budget);

}  // namespace dlx::sudoku
