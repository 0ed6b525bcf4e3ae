#pragma once

#include <optional>

#include "common/budget.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "model/constraints.hpp"

namespace dlx::sudoku {

/// The encoding for a search with these settings, or nothing if its budget expires first. A search with checkpoints
/// always gets one, since they name the whole problem.
std::optional<Encoding> encode(const Grid& grid, const EncodeSettings& what, const Settings& settings,
                               const Budget& budget);

/// A puzzle with rules as constraints on its cells, unless the rules need more than that or the budget expires.
std::optional<Constraints> constraints_of(const Grid& grid, const Variant& variant, Budget budget);

}  // namespace dlx::sudoku
