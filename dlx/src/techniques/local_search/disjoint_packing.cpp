#include "techniques/local_search/disjoint_packing.hpp"

#include <algorithm>
#include <span>

namespace dlx::detail {

DisjointPacking::DisjointPacking(const Problem& problem)
    : problem_(problem),
      candidates_(problem),
      biases_{std::vector<std::uint8_t>(problem.option_count())},
      items_(problem.item_count()),
      owners_(problem.item_count() + 1),
      options_(problem.item_count() + 1),
      lacking_(problem.item_count()) {
    for (std::uint32_t item = 0; item < items_.size(); ++item) {
        if (problem.multiplicity(Item{item}).low == 0) continue;
        items_[item].weight = base_weight;
        lacking_.insert(Item{item});
    }
}

Weight DisjointPacking::plan(Item item, Random& random) {
    Weight best_gain = no_move;
    Ticks ticks = 140 + 5 * candidates_.ticks_per_option();
    candidates_.scan(item, random, [&](Option option) {
        const std::span uses = problem_.uses(option);
        // Owners are told apart by one bit each. Two that share a bit only make the move seem better than it is.
        std::uint64_t met = 0;
        Weight worth = biases_.of(option);
        Weight least_loss = 0;
        for (const Use use : uses) {
            const ItemState& state = items_[index(use.item)];
            const std::uint64_t bit = std::uint64_t{1} << state.owner % 64;
            worth += state.weight;
            least_loss += owners_[state.owner].worth & -static_cast<Weight>((met & bit) == 0);
            met |= bit;
        }
        ticks += candidates_.ticks_per_option() + 4 * uses.size();
        if (worth - least_loss <= best_gain) return false;
        const Weight loss = loss_of(option);
        if (worth - loss > best_gain) {
            best_gain = worth - loss;
            planned_ = option;
        }
        return loss == 0;
    });
    ticks_ += ticks;
    return best_gain;
}

void DisjointPacking::apply_biases() {
    for (std::uint32_t owner = 1; owner <= items_.size(); ++owner) {
        if (items_[owner - 1].owner != owner) continue;
        Weight& worth = owners_[owner].worth = biases_.of(options_[owner]);
        for (const Use use : problem_.uses(options_[owner])) worth += weight(use.item);
    }
}

Weight DisjointPacking::loss_of(Option option) {
    const std::uint64_t stamp = ++stamp_;
    Weight loss = 0;
    for (const Use use : problem_.uses(option)) {
        Owner& owner = owners_[items_[index(use.item)].owner];
        loss += owner.worth & -static_cast<Weight>(owner.stamp != stamp);
        owner.stamp = stamp;
    }
    return loss;
}

void DisjointPacking::move() {
    const std::span uses = problem_.uses(planned_);
    for (const Use use : uses) {
        if (const std::uint32_t rival = items_[index(use.item)].owner; rival != nobody) eject(rival);
    }
    const auto owner = static_cast<std::uint32_t>(index(uses.front().item) + 1);
    Weight worth = biases_.of(planned_);
    for (const Use use : uses) {
        ItemState& state = items_[index(use.item)];
        state.owner = owner;
        worth += state.weight;
        if (state.weight > 0) lacking_.erase(use.item);
    }
    owners_[owner].worth = worth;
    options_[owner] = planned_;
}

void DisjointPacking::move_at_random(Item item, Random& random) {
    candidates_.scan(item, random, [&](Option option) {
        planned_ = option;
        move();
        return true;
    });
}

void DisjointPacking::eject(std::uint32_t owner) {
    for (const Use use : problem_.uses(options_[owner])) {
        ItemState& state = items_[index(use.item)];
        state.owner = nobody;
        if (state.weight > 0) lacking_.insert(use.item);
    }
}

Solution DisjointPacking::options() const {
    Solution chosen;
    for (std::uint32_t item = 0; item < items_.size(); ++item) {
        if (items_[item].owner == item + 1) chosen.push_back(options_[item + 1]);
    }
    return chosen;
}

}  // namespace dlx::detail
