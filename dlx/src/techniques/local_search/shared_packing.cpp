#include "techniques/local_search/shared_packing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "techniques/local_search/listed_options.hpp"
#include "techniques/local_search/written_options.hpp"

namespace dlx::detail {
namespace {

/// Where items may overlap, an option with few of them is a dead end, though for now it may cover as much as one with
/// many. So in an exchange, each counts for this part of its price even if it is covered anyway.
constexpr float overlap_bonus = 0.85F;

/// A required item is worth this many times the most that any other item or any option is.
constexpr float required_scale = 2;

bool is_plain(const ItemTerms& asked) {
    return asked.times.low <= 1 && (asked.times.high <= 1 || asked.times.high == ItemTerms::any);
}

}  // namespace

template <class Options>
SharedPacking<Options>::SharedPacking(Options options, std::span<const ItemTerms> terms, Cost dearest)
    : options_(std::move(options)),
      items_(terms.size()),
      records_(terms.size()),
      has_costs_(dearest > 0),
      is_plain_(std::ranges::all_of(terms, is_plain)),
      lacking_(terms.size()) {
    for (const ItemTerms& asked : terms) dearest = std::max(dearest, asked.price);
    has_prices_ = dearest > 0;
    for (std::uint32_t item = 0; item < items_.size(); ++item) {
        const ItemTerms& asked = records_[item].asked = terms[item];
        const auto price = static_cast<Worth>(asked.is_required ? dearest : asked.price);
        const Worth scale = records_[item].scale = !asked.is_required ? price
                                                   : has_prices_      ? required_scale * price
                                                                      : 1;
        items_[item].times = asked.times;
        if (asked.times.low == 0) continue;
        items_[item].worth = scale * base_weight;
        if (asked.times.high == ItemTerms::any) items_[item].bonus = overlap_bonus * items_[item].worth;
        lacking_.insert(Item{item});
        count_missing(Item{item}, asked.times.low);
    }
}

template <class Options>
void SharedPacking<Options>::add_weight(Item item, Weight change) {
    ItemRecord& record = records_[index(item)];
    record.weight += change;
    items_[index(item)].worth = record.scale * static_cast<Worth>(record.weight);
    if (change < 0) drop_unprofitable(item);
}

/// The gain is in units of the item's own weight.
template <class Options>
Weight SharedPacking<Options>::plan(Item item, Random& random) {
    const Worth scale = records_[index(item)].scale;
    Worth best_gain = no_move * scale;
    bool is_planned = false;
    ticks_ += 140 + 5 * options_.ticks_per_option();
    options_.scan(item, random, [&](Option option) {
        ticks_ += options_.ticks_per_option() / (is_plain_ ? 3 : 1);
        if (options_.is_chosen(option) != 0) return false;
        Worth gain = is_plain_ ? reckon_adding(option, best_gain) : NAN;
        if (std::isnan(gain)) gain = try_adding(option, random);
        const bool fits = on_trial_.empty();
        // Where moves differ in worth, the best sideways one is often the one that undoes the last.
        if (gain > best_gain && !(has_prices_ && std::ranges::count(on_trial_, newest_) != 0)) {
            best_gain = gain;
            is_planned = true;
            planned_ = option;
            planned_ejections_.swap(on_trial_);
        }
        return fits && !has_prices_;
    });
    newest_ = is_planned ? newest_ : Option{UINT32_MAX};
    return is_planned ? std::lround(std::clamp<Worth>(best_gain / scale, no_move + 1, base_weight)) : no_move;
}

/// Returns the gain, and leaves in `on_trial_` the options that would have to go.
template <class Options>
inline auto SharedPacking<Options>::try_adding(Option option, Random& random) -> Worth {
    const std::span uses = options_.uses(option);
    Worth gain = -cost_of(option);
    on_trial_.clear();
    bonus_on_trial_ = 0;
    // Ejections that leave no choice come first, since they may make room in the items that leave one.
    bool is_any_full = false;
    for (const Use use : uses) {
        const ItemState& state = items_[index(use.item)];
        if (state.count < state.times.high) continue;
        if (state.times.high > 1) {
            is_any_full = true;
        } else if (state.colour == Colour::none) {
            gain -= try_ejecting(state.holder);
        } else if (use.colour != state.colour) {
            for (const Option holder : records_[index(use.item)].holders) gain -= try_ejecting(holder);
        }
    }
    for (const Use use : uses.first(is_any_full ? uses.size() : 0)) {
        const ItemState& state = items_[index(use.item)];
        if (state.times.high > 1 && state.count == state.times.high)
            gain -= try_ejecting(cheap_holder(use.item, random));
    }
    Worth bonus = 0;
    for (const Use use : uses) {
        const ItemState& state = items_[index(use.item)];
        gain += state.worth * static_cast<Worth>(state.count < state.times.low);
        bonus += state.bonus;
    }
    for (const Option holder : on_trial_) {
        options_.is_chosen(holder) = 1;
        for (const Use use : options_.uses(holder)) ++items_[index(use.item)].count;
    }
    ticks_ += 12 * uses.size() + 25 * on_trial_.size();
    return on_trial_.empty() ? gain : gain + bonus - bonus_on_trial_;
}

/// The same for plain items, without a trial. It returns NaN at a colour, and misses the loss of an item that only
/// several ejected options hold.
template <class Options>
inline auto SharedPacking<Options>::reckon_adding(Option option, Worth to_beat) -> Worth {
    const std::span uses = options_.uses(option);
    on_trial_.clear();
    Worth gain = -cost_of(option);
    Worth bonus = 0;
    for (const Use use : uses) {
        const ItemState& state = items_[index(use.item)];
        gain += state.worth * static_cast<Worth>(state.count == 0);
        bonus += state.bonus;
        if (state.count < state.times.high) continue;
        if (state.colour != Colour::none) return NAN;
        if (std::ranges::count(on_trial_, state.holder) > 0) continue;
        on_trial_.push_back(state.holder);
        gain -= state.holders_bonus;
    }
    if (on_trial_.empty()) return gain;
    gain += bonus;
    // Ejecting saves nothing but costs, so most options are out of the running already.
    if (gain <= to_beat && !has_costs_) return gain;
    for (const Option holder : on_trial_) {
        gain += cost_of(holder);
        for (const Use held : options_.uses(holder)) {
            const ItemState& state = items_[index(held.item)];
            gain -= state.worth * static_cast<Worth>(state.count == 1);
        }
        // What both options hold is not lost.
        for (const Use use : uses) {
            const ItemState& state = items_[index(use.item)];
            gain += state.worth * static_cast<Worth>((state.count == 1) & (state.holder == holder));
        }
    }
    ticks_ += 3 * uses.size() * on_trial_.size();
    return gain;
}

/// Returns the loss.
template <class Options>
inline auto SharedPacking<Options>::try_ejecting(Option option) -> Worth {
    if (std::exchange(options_.is_chosen(option), 0) == 0) return 0;
    const Worth loss = loss_of(option);
    on_trial_.push_back(option);
    for (const Use use : options_.uses(option)) {
        --items_[index(use.item)].count;
        bonus_on_trial_ += items_[index(use.item)].bonus;
    }
    return loss;
}

/// The cheapest of a few, for an item may have thousands. It is full, so none of them is on trial.
template <class Options>
Option SharedPacking<Options>::cheap_holder(Item item, Random& random) {
    constexpr int sample_size = 3;
    const std::vector<Option>& holders = records_[index(item)].holders;
    Option cheapest{};
    Worth least = std::numeric_limits<Worth>::infinity();
    for (int drawn = 0; drawn < sample_size; ++drawn) {
        const Option holder = holders[random.below(holders.size())];
        const Worth loss = loss_of(holder);
        cheapest = loss < least ? holder : cheapest;
        least = std::min(least, loss);
    }
    return cheapest;
}

template <class Options>
inline auto SharedPacking<Options>::loss_of(Option option) -> Worth {
    const std::span uses = options_.uses(option);
    Worth loss = -cost_of(option);
    for (const Use use : uses) {
        const ItemState& state = items_[index(use.item)];
        loss += state.worth * static_cast<Worth>(state.count <= state.times.low);
    }
    ticks_ += 5 * uses.size();
    return loss;
}

template <class Options>
void SharedPacking<Options>::move() {
    for (const Option option : planned_ejections_) eject(option);
    const Option added = newest_ = options_.keep(planned_);
    options_.is_chosen(added) = 1;
    cost_ += options_.cost(added);
    Worth bonus = 0;
    for (const Use use : options_.uses(added)) bonus += items_[index(use.item)].bonus;
    for (const Use use : options_.uses(added)) {
        ItemState& state = items_[index(use.item)];
        records_[index(use.item)].holders.push_back(added);
        state.holder = added;
        state.holders_bonus = bonus;
        state.colour = use.colour;
        if (state.count++ < state.times.low) count_missing(use.item, -1);
        if (state.count == state.times.low) lacking_.erase(use.item);
    }
    for (const Use use : options_.uses(added)) {
        const ItemState& state = items_[index(use.item)];
        if (state.count == state.times.low + 1) drop_unprofitable(use.item);
    }
}

template <class Options>
void SharedPacking<Options>::move_at_random(Item item, Random& random) {
    options_.scan(item, random, [&](Option option) {
        if (options_.is_chosen(option) != 0) return false;
        try_adding(option, random);
        planned_ = option;
        planned_ejections_.swap(on_trial_);
        move();
        return true;
    });
}

/// Ejects an option of the item that costs more than it is worth, if there is one.
template <class Options>
void SharedPacking<Options>::drop_unprofitable(Item item) {
    if (!has_costs_) return;
    for (const Option holder : records_[index(item)].holders) {
        if (holder != newest_ && loss_of(holder) < 0) return eject(holder);
    }
}

template <class Options>
void SharedPacking<Options>::eject(Option option) {
    options_.is_chosen(option) = 0;
    cost_ -= options_.cost(option);
    for (const Use use : options_.uses(option)) {
        ItemState& state = items_[index(use.item)];
        std::vector<Option>& holders = records_[index(use.item)].holders;
        *std::ranges::find(holders, option) = holders.back();
        holders.pop_back();
        if (!holders.empty()) state.holder = holders.front();
        if (state.count == state.times.low) lacking_.insert(use.item);
        if (--state.count < state.times.low) count_missing(use.item, 1);
        ticks_ += 10 + state.count / 4;
    }
    options_.release(option);
}

template <class Options>
inline void SharedPacking<Options>::count_missing(Item item, Cost times) {
    const ItemTerms& asked = records_[index(item)].asked;
    cost_ += times * asked.price;
    required_missing_ += asked.is_required ? times : 0;
}

template <class Options>
Solution SharedPacking<Options>::options() const {
    Solution chosen;
    for (std::uint32_t item = 0; item < records_.size(); ++item) {
        for (const Option holder : records_[item].holders) {
            if (options_.uses(holder).front().item == Item{item}) chosen.push_back(holder);
        }
    }
    return chosen;
}

template class SharedPacking<WrittenOptions>;
template class SharedPacking<ListedOptions>;

}  // namespace dlx::detail
