#pragma once

/// The questions that can be asked of a puzzle.
///
/// The time limit counts from the call, and it and the stop token cut short the placing of pieces. Each question throws
/// `Error` for a puzzle with too many placements, and for settings with forced or forbidden options, hooks, a shard or
/// checkpoints: use those on the puzzle's `to_problem`.

#include <functional>
#include <optional>
#include <string>

#include "dlx/search.hpp"
#include "dlx/tiling/tiling.hpp"

namespace dlx::tiling {

/// Which tilings are wanted.
struct Goal {
    /// One of each class of tilings that a symmetry of the board maps onto each other, instead of all.
    bool distinct = false;
};

/// Why a puzzle has no tiling.
struct Reason {
    /// Later releases may add kinds.
    enum class Kind { board_too_small, board_too_large, sizes_do_not_add_up, piece_fits_nowhere, cell_out_of_reach };

    Kind kind{};
    /// For people. Its wording may change.
    std::string text;
};

/// The answer of every question.
struct Result {
    Status status = Status::no_solution;
    /// The tilings found, visited or counted: a lower bound if stopped.
    Count count;
    /// What `first` found.
    std::optional<Tiling> tiling;
    /// Set if there is no tiling and the reason is short.
    std::optional<Reason> reason;
    Statistics statistics;
};

/// It may be called by any of the search's threads, but never by two at once. An empty one throws `Error`.
using Visitor = std::function<Next(const Tiling&)>;

/// Finds any one tiling.
[[nodiscard]] Result first(const Puzzle& puzzle, const Settings& settings = {});

/// Hands each tiling to `visit` as it is found.
Result for_each(const Puzzle& puzzle, const Visitor& visit, const Goal& goal = {}, const Settings& settings = {});

/// Counts the tilings, where possible without visiting them.
[[nodiscard]] Result count(const Puzzle& puzzle, const Goal& goal = {}, const Settings& settings = {});

/// An exact-cover problem whose solutions are the tilings, one for one; or nothing, if a limit came first.
[[nodiscard]] std::optional<Problem> to_problem(const Puzzle& puzzle, const Limits& limits = {});

}  // namespace dlx::tiling
