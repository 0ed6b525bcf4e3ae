/// Partial cover: `best` on a problem with slack, and a local search beside it.

#include <algorithm>
#include <iterator>
#include <vector>

#include "common/budget.hpp"
#include "dlx/search.hpp"
#include "questions/partial/improver.hpp"
#include "questions/partial/slack.hpp"
#include "questions/questions.hpp"
#include "search/root.hpp"

namespace dlx {
namespace {

constexpr double first_ticks_per_option = 300;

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
    detail::Improver improver(problem, terms, goal.better_than, settings, budget);
    const bool may_improve = settings.engine == Engine::automatic && !settings.hooks.prune && !settings.hooks.bound &&
                             !settings.hooks.branch;
    BestResult found;
    try {
        const detail::Slackened slackened(problem, terms, budget);
        // A search that is stopped while it is set up should have something to show.
        if (may_improve) improver.keep_up_with(first_ticks_per_option * static_cast<double>(problem.option_count()));
        const auto improve = [&](double ticks) -> std::optional<Solution> {
            std::optional<Solution> choice = may_improve ? improver.keep_up_with(ticks) : std::nullopt;
            return choice ? slackened.complete(std::move(*choice)) : choice;
        };
        Goal wanted{.better_than = goal.better_than};
        if (improver.choice()) wanted.start = slackened.complete(*improver.choice());
        Settings inner = budget.limit(settings);
        inner.hooks = hiding_slack(problem, settings.hooks);
        found = detail::best(slackened.problem(), wanted, inner, {settings.engine}, improve);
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
