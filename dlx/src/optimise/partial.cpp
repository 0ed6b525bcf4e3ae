/// Partial cover, as `best` on a problem in which a slack option pays for each time that an item is missing.

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "common/budget.hpp"
#include "describe.hpp"
#include "dlx/search.hpp"
#include "search/root.hpp"

namespace dlx {
namespace {

/// Each item's waiver, or null.
std::vector<const Waiver*> waivers_by_item(const Problem& problem, const PartialGoal& goal) {
    std::vector<const Waiver*> waivers(problem.item_count());
    for (const Waiver& waiver : goal.waivers) {
        if (index(waiver.item) >= waivers.size()) {
            throw Error("there is no item number " + std::to_string(index(waiver.item)) + " to waive");
        }
        const auto refuse = [&](const char* cause) { throw Error(detail::describe(problem, waiver.item) + cause); };
        if (!problem.is_primary(waiver.item)) refuse(" is secondary, so it cannot be waived");
        if (waiver.price < 0) refuse(" has a negative price");
        if (waivers[index(waiver.item)] != nullptr) refuse(" is waived twice");
        waivers[index(waiver.item)] = &waiver;
    }
    return waivers;
}

std::vector<std::uint32_t> options_by_item(const Problem& problem) {
    std::vector<std::uint32_t> holders(problem.item_count());
    for (std::size_t option = 0; option < problem.option_count(); ++option) {
        for (const Use use : problem.uses(static_cast<Option>(option))) ++holders[index(use.item)];
    }
    return holders;
}

void copy_options(const Problem& from, Problem& to, Budget& budget) {
    Colour last = Colour::none;
    for (std::size_t number = 0; number < from.option_count(); ++number) {
        const auto option = static_cast<Option>(number);
        for (const Use use : from.uses(option)) {
            while (last < use.colour) last = to.add_colour(std::to_string(static_cast<std::uint32_t>(last)));
        }
        budget.poll(from.uses(option).size());
        to.add_option(from.uses(option), from.cost(option));
    }
}

/// Adds `count` slack options for an item. Each may be taken only with the one before it, or the search would try
/// every subset of them.
void add_slack(Problem& problem, const Waiver& waiver, std::uint32_t count, Budget& budget) {
    budget.poll();
    if (count == 1) {
        problem.add_option({waiver.item}, waiver.price);
        return;
    }
    // The relaxation ignores colours, and so is spared a long chain of rows that tell it nothing.
    const Colour taken = problem.add_colour("taken");
    Item previous = problem.add_secondary();
    for (std::uint32_t made = 0; made < count; ++made) {
        budget.poll();
        const Item decided = problem.add_primary();
        const Item outcome = problem.add_secondary();
        problem.add_option({waiver.item, decided, {previous, taken}}, waiver.price);
        problem.add_option({decided, outcome});
        previous = outcome;
    }
}

/// Charges for the times that an item is missing whatever is chosen.
void add_fixed_charge(Problem& problem, Cost price, std::uint32_t times) {
    const bool fits = price <= max_total_cost / times;
    problem.add_option({problem.add_primary()}, fits ? price * times : max_total_cost + 1);
}

/// The caller's items and options under their own numbers, followed by those that pay the prices.
Problem with_slack(const Problem& problem, const PartialGoal& goal, Budget& budget) {
    const std::vector<const Waiver*> waivers = waivers_by_item(problem, goal);
    const std::vector<std::uint32_t> holders = options_by_item(problem);
    Problem slackened;
    for (std::size_t number = 0; number < waivers.size(); ++number) {
        const auto item = static_cast<Item>(number);
        budget.poll();
        Multiplicity times = problem.multiplicity(item);
        if (const Waiver* waiver = waivers[number]) {
            times.low = waiver->price == 0 ? 0 : std::min(times.low, holders[number]);
            if (waiver->overlap) times.high = std::max(times.high, holders[number] + times.low);
        }
        problem.is_primary(item) ? slackened.add_primary(times) : slackened.add_secondary();
    }
    copy_options(problem, slackened, budget);
    for (const Waiver& waiver : goal.waivers) {
        if (waiver.price == 0) continue;
        const std::uint32_t possible = slackened.multiplicity(waiver.item).low;
        const std::uint32_t impossible = problem.multiplicity(waiver.item).low - possible;
        if (possible > 0) add_slack(slackened, waiver, possible, budget);
        if (impossible > 0) add_fixed_charge(slackened, waiver.price, impossible);
    }
    return slackened;
}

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
    BestResult found;
    try {
        const Problem slackened = with_slack(problem, goal, budget);
        Settings inner = budget.limit(settings);
        inner.hooks = hiding_slack(problem, settings.hooks);
        found = best(slackened, {.better_than = goal.better_than}, inner);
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
    if (!found.solutions.empty()) {
        account_for(below<Option>(found.solutions.front().options, problem.option_count()), problem, goal, result);
    }
    return result;
}

}  // namespace dlx
