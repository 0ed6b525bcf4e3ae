#include "questions/best/covering.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace dlx::detail {
namespace {

using Set = std::vector<std::uint32_t>;

template <class Element>
void erase_marked(std::vector<Element>& elements, const std::vector<bool>& marked) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < elements.size(); ++at) {
        if (!marked[at]) elements[kept++] = elements[at];
    }
    elements.resize(kept);
}

/// Finds what is dominated in a residual. Items and options go by their places in it.
class Dominance {
public:
    Dominance(const Root& root, const Objective& objective, const Budget& budget)
        : demands_(root.residual.items),
          budget_(budget),
          holders_(demands_.size()),
          held_(root.residual.options.size()) {
        std::vector<std::uint32_t> places(root.problem.item_count(), absent);
        for (std::uint32_t item = 0; item < demands_.size(); ++item) places[index(demands_[item].item)] = item;
        for (std::uint32_t option = 0; option < held_.size(); ++option) {
            const std::span<const Use> uses = root.problem.uses(root.residual.options[option]);
            costs_.push_back(objective.cost(root.residual.options[option]));
            held_[option].reserve(uses.size());
            for (const Use use : uses) {
                if (places[index(use.item)] != absent) held_[option].push_back(places[index(use.item)]);
            }
            std::ranges::sort(held_[option]);
            for (const std::uint32_t item : held_[option]) holders_[item].push_back(option);
            allowance_ += 4 * uses.size();
            budget_.poll(uses.size());
        }
    }

    /// An item is covered often enough if another is, whose options all hold it too.
    std::vector<bool> implied_items() {
        std::vector<bool> implied(holders_.size());
        credit_ = allowance_;
        for (std::uint32_t item = 0; item < holders_.size() && credit_ > 0; ++item) {
            if (implied[item] || holders_[item].empty()) continue;
            for (const std::uint32_t other : shortest(holders_[item], held_)) {
                if (other == item || implied[other] || demands_[other].need > demands_[item].need) continue;
                implied[other] = includes(holders_[other], holders_[item]);
            }
        }
        return implied;
    }

    /// An option is not needed if its items, each wanted once, can be had for no more from other options.
    std::vector<bool> needless_options() {
        std::vector<std::uint32_t> cheapest(holders_.size());
        std::vector<bool> is_cheapest(held_.size());
        for (std::uint32_t item = 0; item < holders_.size(); ++item) {
            if (holders_[item].empty()) continue;
            cheapest[item] = std::ranges::min(holders_[item], {}, [&](std::uint32_t option) { return costs_[option]; });
            is_cheapest[cheapest[item]] = true;
        }
        std::vector<bool> needless(held_.size());
        for (std::uint32_t option = 0; option < held_.size(); ++option) {
            needless[option] = !is_cheapest[option] && is_replaceable(option) && is_undercut(option, cheapest);
        }
        credit_ = allowance_;
        for (std::uint32_t option = 0; option < held_.size() && credit_ > 0; ++option) {
            if (needless[option] || held_[option].empty() || !is_replaceable(option)) continue;
            needless[option] = std::ranges::any_of(shortest(held_[option], holders_), [&](std::uint32_t other) {
                return other != option && !needless[other] && costs_[other] <= costs_[option] &&
                       includes(held_[other], held_[option]);
            });
        }
        return needless;
    }

private:
    static constexpr std::uint32_t absent = ~0U;

    [[nodiscard]] bool is_replaceable(std::uint32_t option) const {
        return std::ranges::all_of(held_[option], [&](std::uint32_t item) { return demands_[item].need == 1; });
    }

    [[nodiscard]] bool is_undercut(std::uint32_t option, const std::vector<std::uint32_t>& cheapest) const {
        Cost left = costs_[option];
        return std::ranges::all_of(held_[option],
                                   [&](std::uint32_t item) { return (left -= costs_[cheapest[item]]) >= 0; });
    }

    /// The shortest of the `lists` that a set names. Any superset of it is in there.
    const Set& shortest(const Set& set, const std::vector<Set>& lists) {
        const Set& list = lists[std::ranges::min(set, {}, [&](std::uint32_t member) { return lists[member].size(); })];
        spend(list.size());
        return list;
    }

    bool includes(const Set& large, const Set& small) {
        auto at = large.begin();
        return large.size() >= small.size() && std::ranges::all_of(small, [&](std::uint32_t member) {
                   spend(4);
                   at = std::lower_bound(at, large.end(), member);
                   return at != large.end() && *at == member;
               });
    }

    void spend(std::size_t steps) {
        credit_ -= std::min(credit_, steps);
        budget_.poll(steps);
    }

    const std::vector<Demand>& demands_;
    Budget budget_;
    std::vector<Set> holders_;  // By item.
    std::vector<Set> held_;     // By option.
    std::vector<Cost> costs_;
    std::size_t allowance_ = 200'000;
    std::size_t credit_ = 0;
};

}  // namespace

bool is_covering(const Root& root) {
    const std::vector<Demand>& demands = root.residual.items;
    if (!root.viable || std::ranges::any_of(demands, &Demand::exact)) return false;
    std::vector<std::uint32_t> holders(root.problem.item_count());
    for (const Option option : root.residual.options) {
        for (const Use use : root.problem.uses(option)) {
            if (!root.problem.is_primary(use.item)) return false;
            ++holders[index(use.item)];
        }
    }
    const auto is_open = [&](const Demand& demand) {
        return demand.need <= holders[index(demand.item)] && holders[index(demand.item)] <= demand.room;
    };
    return std::ranges::all_of(demands, is_open) &&
           std::ranges::any_of(demands, [](const Demand& demand) { return demand.need > 0; });
}

void take_free_options(Root& root, const Objective& objective) {
    std::vector<std::uint32_t> needs(root.problem.item_count());
    for (const Demand& demand : root.residual.items) needs[index(demand.item)] = demand.need;
    const auto is_needed = [&](Use use) { return needs[index(use.item)] > 0; };
    for (const Option option : root.residual.options) {
        const std::span<const Use> uses = root.problem.uses(option);
        const Cost cost = objective.cost(option);
        if (cost > 0 || (cost == 0 && std::ranges::none_of(uses, is_needed))) continue;
        root.chosen.push_back(option);
        for (const Use use : uses) needs[index(use.item)] -= is_needed(use) ? 1 : 0;
    }
    for (Demand& demand : root.residual.items) demand.need = needs[index(demand.item)];
    std::erase_if(root.residual.items, [](const Demand& demand) { return demand.need == 0; });
    std::erase_if(root.residual.options, [&](Option option) {
        return objective.cost(option) <= 0 || std::ranges::none_of(root.problem.uses(option), is_needed);
    });
}

void reduce_covering(Root& root, const Objective& objective, const Budget& budget) try {
    Residual& left = root.residual;
    take_free_options(root, objective);
    for (;;) {
        const std::size_t before = left.items.size() + left.options.size();
        // Options are judged by all the items, and items by all the options, so neither finding upsets the other.
        Dominance dominance(root, objective, budget);
        const std::vector<bool> needless = dominance.needless_options();
        const std::vector<bool> implied = dominance.implied_items();
        erase_marked(left.options, needless);
        erase_marked(left.items, implied);
        take_free_options(root, objective);
        if (left.items.size() + left.options.size() == before) return;

        State state(root.problem, left, root.chosen, root.tuning);
        root.advance_to(state);
        take_free_options(root, objective);
        // Each round must shrink the problem by an eighth to earn another.
        if (8 * (left.items.size() + left.options.size()) >= 7 * before) return;
    }
} catch (const Budget::Expired&) {
    return;
}

}  // namespace dlx::detail
