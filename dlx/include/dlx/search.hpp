#pragma once

/// The questions that can be asked of a problem.
///
/// Each leaves the problem unchanged, may be called from any thread, and throws `Error` for settings that do not fit
/// the problem or the question.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dlx/count.hpp"
#include "dlx/problem.hpp"
#include "dlx/settings.hpp"

namespace dlx {

/// How a question ended.
enum class Status {
    solved,       ///< It finished with an answer. That includes a visitor saying stop.
    no_solution,  ///< It proved that there is none.
    stopped,      ///< A limit ended it, and the result holds what was found until then.
};

/// What a question took, counting the runs before a resume.
struct Statistics {
    /// Branches tried. Forced moves are not counted.
    std::uint64_t nodes = 0;
    /// Subproblems whose count was remembered instead of searched again.
    std::uint64_t remembered = 0;
    Seconds elapsed{};
};

/// The options of a solution, in ascending order.
using Solution = std::vector<Option>;

/// A visitor's verdict on whether it wants more solutions.
enum class Next { more, stop };

/// Receives a solution's options in ascending order. It is never called by two threads at once.
using Visitor = std::function<Next(std::span<const Option>)>;

struct FirstResult {
    Status status = Status::no_solution;
    /// Meaningful only if solved.
    Solution solution;
    Statistics statistics;
};

/// Finds any one solution.
[[nodiscard]] FirstResult first(const Problem& problem, const Settings& settings = {});

struct CountResult {
    Status status = Status::no_solution;
    /// The solutions counted, visited or drawn: a lower bound if stopped.
    Count count;
    Statistics statistics;
};

/// Hands each solution to `visit` as it is found.
CountResult for_each(const Problem& problem, const Visitor& visit, const Settings& settings = {});

/// Counts the solutions, where possible without visiting them.
[[nodiscard]] CountResult count(const Problem& problem, const Settings& settings = {});

/// Hands `visit` solutions drawn uniformly and independently, until it says stop or a limit is reached.
/// The draws depend on `settings.seed`. Takes no hooks, shard or checkpoints.
CountResult sample(const Problem& problem, const Visitor& visit, const Settings& settings = {});

/// What `best` looks for.
struct Goal {
    bool maximize = false;
    /// How many of the best solutions are wanted; at least 1.
    std::size_t top = 1;
    /// If set, only solutions with a strictly better cost are of interest.
    std::optional<Cost> better_than = {};
};

struct CostedSolution {
    Cost cost = 0;
    Solution options;
};

struct BestResult {
    Status status = Status::no_solution;
    /// Best first.
    std::vector<CostedSolution> solutions;
    /// No solution has a better cost. If solved, it is the cost of the first.
    Cost bound = 0;
    Statistics statistics;
};

/// Finds the cheapest or dearest solutions by branch and bound.
[[nodiscard]] BestResult best(const Problem& problem, const Goal& goal = {}, const Settings& settings = {});

/// Lets a primary item stay uncovered.
struct Waiver {
    Item item{};
    /// Paid for each time that the item is held less often than it should be. Not negative.
    Cost price = 1;
    /// Whether the item may also be held more often than it should be, at no price.
    bool overlap = false;
};

/// What `partial` looks for. Primary items without a waiver are covered as in any solution.
struct PartialGoal {
    std::vector<Waiver> waivers;
    /// If set, only choices with a strictly lower cost are of interest.
    std::optional<Cost> better_than = {};
};

struct PartialResult {
    Status status = Status::no_solution;
    /// The cheapest choice found. Its cost is that of its options plus the prices paid.
    std::optional<CostedSolution> choice;
    /// The items that it holds too seldom, in ascending order, once for each time that is missing.
    std::vector<Item> uncovered;
    /// No choice costs less.
    Cost bound = 0;
    Statistics statistics;
};

/// Finds the cheapest partial cover. Takes no shard and no checkpoints. Throws `Error` for a waiver that is repeated,
/// has a negative price or is not of a primary item, and if prices and costs together pass `max_total_cost`.
[[nodiscard]] PartialResult partial(const Problem& problem, const PartialGoal& goal, const Settings& settings = {});

/// A predicted figure, with a range that usually holds the truth.
struct Forecast {
    double expected = 0;
    double low = 0;
    double high = 0;
};

struct Estimate {
    Forecast nodes;
    Forecast solutions;
    /// On one thread.
    Forecast seconds;
    std::uint64_t probes = 0;
};

/// Predicts what `for_each` would take, from random probes of its tree. It probes until the limits are reached, or
/// for one second if they give neither a time nor an amount of work.
[[nodiscard]] Estimate estimate(const Problem& problem, const Settings& settings = {});

/// Says in a sentence why there is no solution, if the reason is short. It does not search, so silence proves nothing.
[[nodiscard]] std::optional<std::string> explain(const Problem& problem, const Settings& settings = {});

}  // namespace dlx
