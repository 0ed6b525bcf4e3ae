#pragma once

/// Solving and counting ordinary puzzles.
///
/// Each may be called from any thread, and throws `Error` as `Encoding` and the exact-cover library's questions do.
/// Options in the settings are those of the puzzle's `Encoding`. Givens that clash leave a puzzle with no solution.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "dlx/search.hpp"
#include "dlx/sudoku/grid.hpp"
#include "dlx/sudoku/rules.hpp"

namespace dlx::sudoku {

/// The answer of `solve`.
struct SolveResult {
    Status status = Status::no_solution;
    /// Set only if solved.
    std::optional<Grid> solution;
    Statistics statistics;
};

/// Completes the puzzle in any one way. It reports no solution only when it has proved that.
[[nodiscard]] SolveResult solve(const Grid& puzzle, const Variant& variant = {}, const Settings& settings = {});

/// Counts the completions, but no further than `most`, if that is given: 2 tells whether a puzzle is proper.
/// Also throws `Error` if `most` is 0, or is given along with checkpoints.
[[nodiscard]] CountResult count(const Grid& puzzle, std::optional<std::uint64_t> most = {}, const Variant& variant = {},
                                const Settings& settings = {});

/// Hands `visit` each completion, but no more than `most`, if that is given. It is never called by two threads at once.
/// Also throws `Error` if `most` is 0, and takes no checkpoints.
CountResult for_each(const Grid& puzzle, const std::function<void(const Grid&)>& visit,
                     std::optional<std::uint64_t> most = {}, const Variant& variant = {},
                     const Settings& settings = {});

/// These two answer for each of many puzzles in turn, which for easy 9×9 ones is several times faster than a call
/// each. The time limit covers them all, and the work limit each one. They take no checkpoints.
[[nodiscard]] std::vector<SolveResult> solve_each(std::span<const Grid> puzzles, const Variant& variant = {},
                                                  const Settings& settings = {});
[[nodiscard]] std::vector<CountResult> count_each(std::span<const Grid> puzzles, std::optional<std::uint64_t> most = {},
                                                  const Variant& variant = {}, const Settings& settings = {});

}  // namespace dlx::sudoku
