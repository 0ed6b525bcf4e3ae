/// Partial cover: `best` on a problem with slack, and a local search beside it.

#include <algorithm>
#include <iterator>
#include <vector>

#include "common/budget.hpp"
#include "common/threads.hpp"
#include "dlx/search.hpp"
#include "questions/partial/improver.hpp"
#include "questions/partial/slack.hpp"
#include "search/root.hpp"

namespace dlx {
namespace {

constexpr Ticks first_ticks_per_option = 600;
constexpr Ticks longest_first_turn = 50'000'000;
/// The local searches get most of the work for as long as they keep finding better choices, and a little after that.
constexpr Quota improving{.share = 20, .least_share = 0.125};
/// More would each take memory, and seldom win.
constexpr unsigned most_improvers = 4;

template <class Number>
std::vector<Number> below(std::span<const Number> numbers, std::size_t limit) {
    std::vector<Number> kept;
    std::ranges::copy_if(numbers, std::back_inserter(kept), [&](Number number) { return index(number) < limit; });
    return kept;
}

/// Wraps a hook so that it sees none of the items and options that were added.
template <class Hook>
auto hiding_slack(const Problem& problem, const Hook& hook) {
    return [&](const Node& node) {
        return hook({below(node.chosen, problem.option_count()), below(node.open_items, problem.item_count()),
                     below(node.live_options, problem.option_count())});
    };
}

Hooks hiding_slack(const Problem& problem, const Hooks& hooks) {
    Hooks wrapped;
    if (hooks.prune) wrapped.prune = hiding_slack(problem, hooks.prune);
    if (hooks.bound) wrapped.bound = hiding_slack(problem, hooks.bound);
    if (hooks.branch) {
        wrapped.branch = [&](const Node& node) {
            const bool any_own = index(std::ranges::min(node.open_items)) < problem.item_count();
            return any_own ? hiding_slack(problem, hooks.branch)(node) : node.open_items.front();
        };
    }
    return wrapped;
}

void check_settings(const Problem& problem, const Settings& settings) {
    if (settings.shard.index != 1 || settings.shard.count != 1) throw Error("a partial cover takes no shard");
    if (settings.checkpoints.save || settings.checkpoints.resume) throw Error("a partial cover takes no checkpoints");
    detail::check_options(problem, settings.forced);
    detail::check_options(problem, settings.forbidden);
}

/// Fills in what a choice leaves uncovered and costs. That can be less than the search paid, since an unfinished search
/// may hold a slack option that it does not need.
void account_for(Solution options, const Problem& problem, const PartialGoal& goal, PartialResult& result) {
    Cost cost = 0;
    std::vector<std::uint32_t> held(problem.item_count());
    for (const Option option : options) {
        cost += problem.cost(option);
        for (const Use use : problem.uses(option)) ++held[index(use.item)];
    }
    for (const Waiver& waiver : goal.waivers) {
        const std::uint32_t wanted = problem.multiplicity(waiver.item).low;
        const std::uint32_t missing = wanted - std::min(wanted, held[index(waiver.item)]);
        cost += missing * waiver.price;
        if (missing > 0) result.uncovered.push_back({waiver.item, missing});
    }
    std::ranges::sort(result.uncovered, {}, &Shortfall::item);
    result.choice = CostedSolution{cost, std::move(options)};
}

}  // namespace

PartialResult partial(const Problem& problem, const PartialGoal& goal, const Settings& settings) {
    check_settings(problem, settings);
    Budget budget(settings);
    const std::vector<detail::ItemTerms> terms = detail::terms_of(problem, goal.waivers);
    const bool may_improve = settings.engine == Engine::automatic && !settings.hooks.prune && !settings.hooks.bound &&
                             !settings.hooks.branch;
    BestResult found;
    try {
        const detail::Slackened slackened(problem, terms, budget);
        Settings inner = budget.limit(settings);
        inner.hooks = hiding_slack(problem, settings.hooks);
        inner.techniques.clear();
        Goal wanted{.better_than = goal.better_than};
        std::optional<detail::Improver> first;
        if (may_improve && !budget.expired()) {
            // A search that is stopped while it is set up should have something to show.
            first.emplace(problem, slackened, terms, settings, budget, settings.seed);
            if (Outcome early =
                    first->advance(std::min(first_ticks_per_option * problem.option_count(), longest_first_turn));
                early.kind == Outcome::solved)
                wanted.start = std::move(early.solution);
            const auto another = [&](std::uint64_t seed) {
                return std::make_unique<detail::Improver>(problem, slackened, terms, settings, budget, seed);
            };
            inner.techniques.assign(std::min(thread_count(settings.threads), most_improvers), {another, improving});
            inner.techniques.front() = lend(*first, improving);
            inner.limits = budget.limits();
        }
        found = best(slackened.problem(), wanted, inner);
        budget.charge(found.statistics);
    } catch (const Budget::Expired&) {
        found.status = Status::stopped;
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
            found.bound += std::min<Cost>(problem.cost(Option{option}), 0);
        }
    }

    PartialResult result;
    result.status = found.status;
    result.bound = found.bound;
    result.statistics = budget.statistics();
    if (!found.solutions.empty())
        account_for(below<Option>(found.solutions.front().options, problem.option_count()), problem, goal, result);
    return result;
}

}  // namespace dlx
