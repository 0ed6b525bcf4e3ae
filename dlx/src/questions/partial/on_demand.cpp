#include "questions/partial/on_demand.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "dlx/technique.hpp"
#include "problem/describe.hpp"
#include "questions/partial/slack.hpp"
#include "techniques/local_search/listed_options.hpp"
#include "techniques/local_search/partial_search.hpp"

namespace dlx {
namespace detail {
namespace {

/// Once the options are known to be too many, only so many more are listed to find items that have too few.
constexpr std::size_t most_surveyed = 4'000'000;
constexpr std::uint64_t nodes_per_turn = 500;

/// What one pass over the lists shows.
struct Survey {
    /// Everything, if it is not too much.
    std::optional<Problem> written;
    std::vector<std::uint64_t> ids;
    OptionTally tally;
    /// The prices of the items that have too few options, whose lower bounds it lowers.
    Cost unavoidable = 0;
    bool is_impossible = false;
};

Survey survey(const Problem& items, const OptionLister& list, std::vector<ItemTerms>& terms, std::size_t most_written,
              Budget& budget) {
    Survey found{.written = items, .ids = {}, .tally = {}};
    std::size_t listed = 0;
    std::size_t uses = 0;
    std::vector<std::size_t> holders(terms.size());
    for (std::uint32_t number = 0; number < terms.size() && (found.written || listed < most_surveyed); ++number) {
        const Item item{number};
        if (!items.is_primary(item)) continue;
        const std::size_t before = listed;
        list(item, [&](const ListedOption& option) {
            budget.poll(option.uses.size());
            check_listed(items, item, option);
            ++listed;
            const auto is_earlier = [&](Use use) { return use.item < item && items.is_primary(use.item); };
            if (std::ranges::any_of(option.uses, is_earlier)) return;
            for (const Use use : option.uses) ++holders[index(use.item)];
            found.tally.add(option.uses, option.cost, terms);
            if ((uses += option.uses.size()) > most_written) found.written.reset();
            if (!found.written) return;
            found.written->add_option(option.uses, option.cost);
            found.ids.push_back(option.id);
        });
        if (listed - before != holders[number]) {
            throw Error("an option that holds " + describe(items, item) + " is not listed under all its primary items");
        }
        ItemTerms& asked = terms[number];
        const auto possible = static_cast<std::uint32_t>(std::min<std::size_t>(asked.times.low, listed - before));
        found.is_impossible = found.is_impossible || (asked.is_required && possible < asked.times.low);
        found.unavoidable += (asked.times.low - possible) * asked.price;
        asked.times.low = possible;
    }
    return found;
}

/// The most that an option may cost, so that no sum overflows: a choice has no more options than its items are wanted.
Cost most_cost(std::span<const ItemTerms> terms) {
    Cost left = max_total_cost;
    Cost options = 1;
    for (const ItemTerms& asked : terms) {
        if (asked.times.low == 0) continue;
        if (asked.price > left / asked.times.low)
            throw Error("the prices add up to more than " + std::to_string(max_total_cost));
        left -= asked.price * asked.times.low;
        options += asked.times.low;
    }
    return left / options;
}

OnDemandResult search_exactly(const Survey& found, const PartialGoal& goal, const Settings& settings,
                              const Budget& budget) {
    PartialResult exact = dlx::partial(*found.written, goal,
                                       {.threads = settings.threads, .seed = settings.seed, .limits = budget.limits()});
    budget.charge(exact.statistics);
    OnDemandResult result{exact.status, {}, 0, std::move(exact.uncovered), exact.bound, {}};
    if (!exact.choice) return result;
    result.cost = exact.choice->cost;
    result.ids.emplace();
    for (const Option option : exact.choice->options) result.ids->push_back(found.ids[index(option)]);
    return result;
}

OnDemandResult search_locally(const Problem& items, const OptionLister& list, std::span<const ItemTerms> terms,
                              const Survey& found, const PartialGoal& goal, std::uint64_t seed, const Budget& budget) {
    OnDemandResult result{Status::no_solution, {}, 0, {}, found.unavoidable, {}};
    if (found.is_impossible || (goal.better_than && *goal.better_than <= result.bound)) return result;
    const auto record = [&](const SharedPacking<ListedOptions>& packing) {
        if (goal.better_than && result.bound + packing.cost() >= *goal.better_than) return;
        result.cost = result.bound + packing.cost();
        result.ids.emplace();
        for (const Option option : packing.options()) result.ids->push_back(packing.source().id(option));
        result.uncovered.clear();
        for (std::uint32_t number = 0; number < terms.size(); ++number) {
            const std::uint32_t wanted = items.multiplicity(Item{number}).low;
            const std::uint32_t held = packing.count(Item{number});
            if (held < wanted) result.uncovered.push_back({Item{number}, wanted - held});
        }
    };
    PartialSearch search(ListedOptions(items, list), terms, found.tally, seed);
    while (!budget.is_spent() && search.run(nodes_per_turn * ticks_per_node, budget, record))
        budget.charge(nodes_per_turn);
    result.status = result.ids && result.cost == result.bound ? Status::solved : Status::stopped;
    return result;
}

}  // namespace

OnDemandResult partial(const Problem& items, const OptionLister& list, const PartialGoal& goal,
                       const Settings& settings, std::size_t most_written) {
    if (items.option_count() > 0) throw Error("a problem whose options are listed on demand has none of its own");
    Budget budget(settings);
    std::vector<ItemTerms> terms = terms_of(items, goal.waivers);
    const OptionLister checked = [&, most = most_cost(terms)](Item item, const auto& receive) {
        list(item, [&](const ListedOption& option) {
            if (option.cost > most)
                throw Error("option " + std::to_string(option.id) + " costs more than " + std::to_string(most));
            receive(option);
        });
    };
    OnDemandResult result;
    try {
        const Survey found = survey(items, checked, terms, most_written, budget);
        result = found.written ? search_exactly(found, goal, settings, budget)
                               : search_locally(items, checked, terms, found, goal, settings.seed, budget);
    } catch (const Budget::Expired&) {
        result.status = Status::stopped;
    }
    if (result.ids) std::ranges::sort(*result.ids);
    result.statistics = budget.statistics();
    return result;
}

}  // namespace detail

OnDemandResult partial(const Problem& items, const OptionLister& list, const PartialGoal& goal,
                       const Settings& settings) {
    return detail::partial(items, list, goal, settings, 1 << 20);
}

}  // namespace dlx
