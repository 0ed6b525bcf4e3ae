#pragma once

/// Target Sudoku: the completion with the highest weighted score. These functions may be called from any thread.

#include <optional>
#include <span>
#include <vector>

#include "dlx/search.hpp"
#include "dlx/sudoku/grid.hpp"
#include "dlx/sudoku/rules.hpp"

namespace dlx::sudoku {

/// The greatest magnitude of a cell's weight, at which no score can overflow.
inline constexpr Cost max_weight = 10'000'000;

/// The usual weights, in reading order: 6 on the border, and one more for each ring inwards. Throws no `Error`.
[[nodiscard]] std::vector<Cost> ring_weights(Shape shape);

/// The sum of each digit times the weight of its cell.
/// Throws `Error` unless there is one weight for each cell and none is beyond `max_weight`.
[[nodiscard]] Cost score(const Grid& grid, std::span<const Cost> weights);

/// The answer of `target`.
struct TargetResult {
    Status status = Status::no_solution;
    /// The best completion found, if any, and its score.
    std::optional<Grid> solution;
    Cost score = 0;
    /// No completion scores more. With no solution, it means nothing.
    Cost bound = 0;
    Statistics statistics;
};

/// Finds the completion with the highest score. Throws `Error` as `score` and `solve` do. Hooks see the
/// puzzle's `Encoding`, whose costs leave out the score of the givens.
[[nodiscard]] TargetResult target(const Grid& puzzle, std::span<const Cost> weights, const Variant& variant = {},
                                  const Settings& settings = {});

}  // namespace dlx::sudoku
