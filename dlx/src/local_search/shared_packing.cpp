#include "local_search/shared_packing.hpp"

#include <algorithm>
#include <limits>
#include <span>

namespace dlx::detail {

SharedPacking::SharedPacking(const Problem& problem)
    : problem_(problem),
      candidates_(problem),
      items_(problem.item_count()),
      is_chosen_(problem.option_count()),
      lacking_(problem.item_count()) {
    for (std::uint32_t item = 0; item < items_.size(); ++item) {
        items_[item].times = problem.multiplicity(Item{item});
        if (items_[item].times.low > 0) lacking_.insert(Item{item});
    }
}

Weight SharedPacking::plan(Item item, Random& random) {
    Weight best_gain = no_move;
    ticks_ += 140 + 5 * candidates_.ticks_per_option();
    candidates_.scan(item, random, [&](Option option) {
        ticks_ += candidates_.ticks_per_option();
        if (is_chosen_[index(option)] != 0) return false;
        const Weight gain = try_adding(option, random);
        const bool fits = on_trial_.empty();
        if (gain > best_gain) {
            best_gain = gain;
            planned_ = option;
            planned_ejections_.swap(on_trial_);
        }
        return fits;
    });
    return best_gain;
}

/// Returns the gain, and leaves in `on_trial_` the options that would have to go.
Weight SharedPacking::try_adding(Option option, Random& random) {
    const std::span uses = problem_.uses(option);
    Weight gain = 0;
    on_trial_.clear();
    // Ejections that leave no choice come first, since they may make room in the items that leave one.
    for (const Use use : uses) {
        const ItemState& state = items_[index(use.item)];
        const bool agrees = use.colour != Colour::none && use.colour == state.colour;
        if (state.times.high > 1 || state.count == 0 || agrees) continue;
        for (const Option holder : state.holders) gain -= try_ejecting(holder);
    }
    for (const Use use : uses) {
        const ItemState& state = items_[index(use.item)];
        if (state.times.high > 1 && state.count == state.times.high) gain -= try_ejecting(cheap_holder(state, random));
    }
    for (const Use use : uses) {
        const ItemState& state = items_[index(use.item)];
        gain += state.count < state.times.low ? state.weight : 0;
    }
    for (const Option holder : on_trial_) {
        is_chosen_[index(holder)] = 1;
        for (const Use use : problem_.uses(holder)) ++items_[index(use.item)].count;
    }
    ticks_ += 12 * uses.size() + 25 * on_trial_.size();
    return gain;
}

/// Returns the loss.
Weight SharedPacking::try_ejecting(Option option) {
    if (is_chosen_[index(option)] == 0) return 0;
    const Weight loss = loss_of(option);
    is_chosen_[index(option)] = 0;
    on_trial_.push_back(option);
    for (const Use use : problem_.uses(option)) --items_[index(use.item)].count;
    return loss;
}

/// The cheapest of a few, for an item may have thousands. It is full, so none of them is on trial.
Option SharedPacking::cheap_holder(const ItemState& state, Random& random) {
    constexpr int sample_size = 3;
    Option cheapest{};
    Weight least = std::numeric_limits<Weight>::max();
    for (int drawn = 0; drawn < sample_size; ++drawn) {
        const Option holder = state.holders[random.below(state.holders.size())];
        const Weight loss = loss_of(holder);
        cheapest = loss < least ? holder : cheapest;
        least = std::min(least, loss);
    }
    return cheapest;
}

Weight SharedPacking::loss_of(Option option) {
    const std::span uses = problem_.uses(option);
    Weight loss = 0;
    for (const Use use : uses) {
        const ItemState& state = items_[index(use.item)];
        loss += state.count <= state.times.low ? state.weight : 0;
    }
    ticks_ += 5 * uses.size();
    return loss;
}

void SharedPacking::move() {
    for (const Option option : planned_ejections_) eject(option);
    is_chosen_[index(planned_)] = 1;
    for (const Use use : problem_.uses(planned_)) {
        ItemState& state = items_[index(use.item)];
        state.holders.push_back(planned_);
        state.colour = use.colour;
        if (++state.count == state.times.low) lacking_.erase(use.item);
    }
}

void SharedPacking::move_at_random(Item item, Random& random) {
    candidates_.scan(item, random, [&](Option option) {
        if (is_chosen_[index(option)] != 0) return false;
        try_adding(option, random);
        planned_ = option;
        planned_ejections_.swap(on_trial_);
        move();
        return true;
    });
}

void SharedPacking::eject(Option option) {
    is_chosen_[index(option)] = 0;
    for (const Use use : problem_.uses(option)) {
        ItemState& state = items_[index(use.item)];
        *std::ranges::find(state.holders, option) = state.holders.back();
        state.holders.pop_back();
        if (state.count-- == state.times.low) lacking_.insert(use.item);
        ticks_ += 10 + state.count / 4;
    }
}

Solution SharedPacking::options() const {
    Solution chosen;
    for (std::uint32_t option = 0; option < is_chosen_.size(); ++option) {
        if (is_chosen_[option] != 0) chosen.push_back(Option{option});
    }
    return chosen;
}

}  // namespace dlx::detail
