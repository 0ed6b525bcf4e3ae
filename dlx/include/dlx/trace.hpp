#pragma once

/// Algorithm X move by move, for someone who is learning it. `trace` may be called from any thread.

#include <cstddef>
#include <optional>
#include <vector>

#include "dlx/problem.hpp"

namespace dlx {

/// Each step lists the live options, so only a small problem is traced.
inline constexpr std::size_t max_traced_options = 1000;

/// One move, and the state that it leaves.
struct TraceStep {
    enum class Kind {
        choose,     ///< The `item` has the fewest options to spare, so they will be tried in turn.
        dead_end,   ///< The `item` has fewer options than it needs.
        take,       ///< The `option` joins the solution, and those that clash with it go.
        solution,   ///< No item needs anything more.
        take_back,  ///< The `option` leaves the solution, and is not tried again at this level.
    };

    Kind kind{};
    std::optional<Item> item = {};
    std::optional<Option> option = {};
    /// In the order of choice.
    std::vector<Option> chosen = {};
    /// In ascending order: the options that can still be chosen, and the primary items that still need some.
    std::vector<Option> live_options = {};
    std::vector<Item> open_items = {};
};

/// The answer of `trace`.
struct Trace {
    std::vector<TraceStep> steps;
    /// Whether they are the whole search, which meets every solution once.
    bool is_whole = true;
};

/// The first `most` steps of the textbook search. Unlike the other questions it makes no forced move unseen.
/// Throws `Error` beyond `max_traced_options`.
[[nodiscard]] Trace trace(const Problem& problem, std::size_t most);

}  // namespace dlx
