#pragma once

/// The questions that can be asked of a problem.
///
/// Each leaves the problem unchanged, may be called from any thread, and throws `Error` for settings that do not fit
/// the problem or the question. Goals and results are plain values. Each result has a `status`, which says how far to
/// trust the rest of it, and the `statistics` of its search.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "dlx/count.hpp"
#include "dlx/problem.hpp"
#include "dlx/settings.hpp"

namespace dlx {

/// How a question ended.
enum class Status {
    solved,       ///< It finished with an answer. That includes a visitor saying stop.
    no_solution,  ///< It proved that there is none, or none within its shard, restrictions and `better_than`.
    stopped,      ///< A limit ended it, and the result holds what was found until then.
};

/// What a question took, counting the runs before a resume.
struct Statistics {
    /// Branches tried. Forced moves are not counted.
    std::uint64_t nodes = 0;
    /// Subproblems whose count was remembered instead of searched again.
    std::uint64_t remembered = 0;
    /// By the wall clock.
    Seconds elapsed{};

    /// Adds what another search took.
    Statistics& operator+=(const Statistics& other) {
        nodes += other.nodes;
        remembered += other.remembered;
        elapsed += other.elapsed;
        return *this;
    }
};

/// The options of a solution, in ascending order.
using Solution = std::vector<Option>;

/// A visitor's verdict on whether it wants more solutions.
enum class Next { more, stop };

/// Receives a solution's options in ascending order, which last only for the call. It may be called by any of the
/// search's threads, but never by two at once. An empty one throws `Error`.
using Visitor = std::function<Next(std::span<const Option>)>;

namespace detail {
template <class Visit>
concept VoidVisitor = std::is_void_v<std::invoke_result_t<Visit&, std::span<const Option>>>;
}

/// The answer of `first`.
struct FirstResult {
    Status status = Status::no_solution;
    /// Meaningful only if solved.
    Solution solution;
    Statistics statistics;
};

/// Finds any one solution. Takes no checkpoints.
[[nodiscard]] FirstResult first(const Problem& problem, const Settings& settings = {});

/// The answer of `for_each`, `count` and `sample`.
struct CountResult {
    Status status = Status::no_solution;
    /// The solutions counted, visited or drawn: a lower bound if stopped.
    Count count;
    Statistics statistics;
};

/// Hands each solution to `visit` as it is found.
CountResult for_each(const Problem& problem, const Visitor& visit, const Settings& settings = {});

/// The same for a visitor that returns nothing, and so always wants more.
template <detail::VoidVisitor Visit>
CountResult for_each(const Problem& problem, Visit&& visit, const Settings& settings = {}) {
    const auto go_on = [&visit](std::span<const Option> solution) { return visit(solution), Next::more; };
    return for_each(problem, Visitor(go_on), settings);
}

/// A search that the caller pulls: a range that can be gone through once, and dropped at any point. It works only when
/// it is asked for the next solution.
class Solutions {
public:
    /// Gives each solution's options in ascending order, which last until the next step.
    class Iterator {
    public:
        using value_type = std::span<const Option>;
        using difference_type = std::ptrdiff_t;

        value_type operator*() const { return *current_; }
        Iterator& operator++() { return current_ = solutions_->next(), *this; }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return !current_; }

    private:
        friend class Solutions;

        Solutions* solutions_ = nullptr;
        std::optional<value_type> current_;
    };

    Solutions(Solutions&& other) noexcept;
    Solutions& operator=(Solutions&& other) noexcept;
    ~Solutions();

    /// Searches on to the next solution. Nothing once there are no more, or a limit is reached.
    std::optional<std::span<const Option>> next();
    /// Starts from the next solution.
    Iterator begin() {
        Iterator first;
        first.solutions_ = this;
        return ++first;
    }
    static std::default_sentinel_t end() { return {}; }

    /// The solutions given so far. The status is `stopped` until it is known that there are no more.
    [[nodiscard]] CountResult result() const;

private:
    struct Puller;
    friend Solutions solutions(const Problem& problem, const Settings& settings);
    friend Solutions solutions(Problem&& problem, const Settings& settings);

    explicit Solutions(std::unique_ptr<Puller> puller);

    std::unique_ptr<Puller> puller_;
};

/// The solutions, found lazily. It keeps a temporary problem; any other must outlive it unchanged. A time limit runs
/// from this call. It takes no checkpoints. Further threads join in, within a step, when a solution is long in coming.
[[nodiscard]] Solutions solutions(const Problem& problem, const Settings& settings = {});
[[nodiscard]] Solutions solutions(Problem&& problem, const Settings& settings = {});

/// Counts the solutions, where possible without visiting them.
[[nodiscard]] CountResult count(const Problem& problem, const Settings& settings = {});

/// Hands `visit` solutions drawn uniformly and independently, until it says stop or a limit is reached.
/// The draws depend on `settings.seed`. Takes no hooks, shard or checkpoints.
CountResult sample(const Problem& problem, const Visitor& visit, const Settings& settings = {});

/// The same for a visitor that returns nothing, which only a limit ends.
template <detail::VoidVisitor Visit>
CountResult sample(const Problem& problem, Visit&& visit, const Settings& settings = {}) {
    const auto go_on = [&visit](std::span<const Option> solution) { return visit(solution), Next::more; };
    return sample(problem, Visitor(go_on), settings);
}

/// A solution's `options`, and their total `cost`.
struct CostedSolution {
    Cost cost = 0;
    Solution options;
};

/// What `best` looks for.
struct Goal {
    /// Whether the highest cost is best, instead of the lowest.
    bool maximize = false;
    /// How many of the best solutions are wanted; at least 1.
    std::size_t top = 1;
    /// If set, only solutions with a strictly better cost are of interest.
    std::optional<Cost> better_than = {};
    /// From 0 to 1. The search counts as solved once the bound is within this fraction of the cost found, which then
    /// may not be the best.
    double gap = 0;
    /// A known solution to begin from, in any order.
    std::optional<Solution> start = {};
    /// Receives each solution that is better than all before it, beginning with any `start`. It may be called by any of
    /// the search's threads, but never by two at once.
    std::function<void(const CostedSolution&)> on_improvement = {};
};

/// The answer of `best`.
struct BestResult {
    Status status = Status::no_solution;
    /// Best first.
    std::vector<CostedSolution> solutions;
    /// No solution has a better cost. If solved without a `gap`, it is the cost of the first; with no solution, it
    /// means nothing.
    Cost bound = 0;
    Statistics statistics;
};

/// Finds the cheapest or dearest solutions by branch and bound. Also throws `Error` if `top` is 0, if `start` is no
/// solution or defies the forced or forbidden options, and for a `gap` or a `start` in a shard.
[[nodiscard]] BestResult best(const Problem& problem, const Goal& goal = {}, const Settings& settings = {});

/// Lets a primary item stay uncovered.
struct Waiver {
    /// The primary item.
    Item item{};
    /// Paid for each time that the item is held less often than it should be. Not negative.
    Cost price = 1;
    /// Whether the item may also be held more often than it should be, at no price.
    bool overlap = false;
};

/// What `partial` looks for. Primary items without a waiver are covered as in any solution.
struct PartialGoal {
    /// At most one for each item.
    std::vector<Waiver> waivers;
    /// If set, only choices with a strictly lower cost are of interest.
    std::optional<Cost> better_than = {};
};

/// An `item` that a partial cover holds too seldom, and how many more `times` it should be held.
struct Shortfall {
    Item item{};
    std::uint32_t times = 1;

    friend bool operator==(const Shortfall&, const Shortfall&) = default;
};

/// The answer of `partial`.
struct PartialResult {
    Status status = Status::no_solution;
    /// The cheapest choice found. Its cost is that of its options plus the prices paid.
    std::optional<CostedSolution> choice;
    /// The items that it holds too seldom, in ascending order.
    std::vector<Shortfall> uncovered;
    /// No choice costs less. With no solution, it means nothing.
    Cost bound = 0;
    Statistics statistics;
};

/// Finds the cheapest partial cover. Takes no shard and no checkpoints. Throws `Error` for a waiver that is repeated,
/// has a negative price or is not of a primary item, and if prices and costs together pass `max_total_cost`.
[[nodiscard]] PartialResult partial(const Problem& problem, const PartialGoal& goal, const Settings& settings = {});

/// An `expected` figure, and a range from `low` to `high` that usually holds the truth. Any of them may be infinite.
struct Forecast {
    double expected = 0;
    double low = 0;
    double high = 0;
};

/// The answer of `estimate`.
struct Estimate {
    /// The size of the tree, and the solutions in it.
    Forecast nodes;
    Forecast solutions;
    /// On one thread.
    Forecast seconds;
    /// How many probes the figures rest on. It is 0 if the search was short enough to measure, or was stopped at once.
    std::uint64_t probes = 0;
};

/// Predicts what `for_each` would take, from random probes of its tree. It probes until the limits are reached, or
/// for one second if they give neither a time nor an amount of work. Takes no checkpoints.
[[nodiscard]] Estimate estimate(const Problem& problem, const Settings& settings = {});

/// Says in a sentence why there is no solution, if the reason is short. It does not search, so silence proves nothing.
/// Of the settings, it heeds only the forced and forbidden options.
[[nodiscard]] std::optional<std::string> explain(const Problem& problem, const Settings& settings = {});

}  // namespace dlx
