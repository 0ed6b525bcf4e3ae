#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/local_search/packing.hpp"
#include "dlx/technique.hpp"
#include "techniques/local_search/item_terms.hpp"

namespace dlx::detail {

/// The `Packing` of any problem, in which colours, multiplicities and overlap let options share items. What an ejection
/// loses depends on the others, so a move is priced by trying it on the counts. An item is worth its weight times its
/// price, and an option's cost counts against it. `Options` is `WrittenOptions` or `ListedOptions`,
/// and offers no option with an item that may not be held at all.
template <class Options>
class SharedPacking {
public:
    /// No option costs more than `dearest`.
    SharedPacking(Options options, std::span<const ItemTerms> terms, Cost dearest = 0);

    [[nodiscard]] const ItemSet& lacking() const { return lacking_; }
    [[nodiscard]] Weight weight(Item item) const { return records_[index(item)].weight; }
    [[nodiscard]] Ticks ticks() const { return ticks_ + options_.listing_ticks(); }

    void add_weight(Item item, Weight change);
    Weight plan(Item item, Random& random);
    void move();
    void move_at_random(Item item, Random& random);

    [[nodiscard]] const Options& source() const { return options_; }
    [[nodiscard]] std::uint32_t count(Item item) const { return items_[index(item)].count; }
    /// In no order.
    [[nodiscard]] Solution options() const;
    /// Whether no required item is lacking.
    [[nodiscard]] bool is_feasible() const { return required_missing_ == 0; }
    /// That of the options, plus the prices of what is lacking.
    [[nodiscard]] Cost cost() const { return cost_; }

private:
    using Worth = float;

    /// What a scan reads is kept apart from the rest, to spare the caches.
    struct ItemState {
        Worth worth = 0;
        Worth bonus = 0;  // For an option that holds it, however often it is held.
        Multiplicity times;
        std::uint32_t count = 0;       // Of the holders that are not on trial for ejection.
        Colour colour = Colour::none;  // That the holders give it, if there are any.
        Option holder{};               // One of them.
        Worth holders_bonus = 0;       // Over all its items, if it is the only one there can be.
    };
    struct ItemRecord {
        ItemTerms asked;
        Worth scale = 0;
        Weight weight = base_weight;
        std::vector<Option> holders;
    };

    Worth try_adding(Option option, Random& random);
    Worth reckon_adding(Option option, Worth to_beat);
    Worth try_ejecting(Option option);
    Option cheap_holder(Item item, Random& random);
    Worth loss_of(Option option);
    [[nodiscard]] Worth cost_of(Option option) const {
        return has_costs_ ? static_cast<Worth>(options_.cost(option)) * base_weight : 0;
    }
    void eject(Option option);
    void drop_unprofitable(Item item);
    void count_missing(Item item, Cost times);

    Options options_;
    std::vector<ItemState> items_;
    std::vector<ItemRecord> records_;
    bool has_prices_ = false;
    bool has_costs_;
    bool is_plain_;  // No item is wanted more than once, or has a limit above that.
    ItemSet lacking_;
    Cost cost_ = 0;
    Cost required_missing_ = 0;
    std::vector<Option> on_trial_;
    Worth bonus_on_trial_ = 0;
    Option planned_{};
    std::vector<Option> planned_ejections_;
    Option newest_ = Option{UINT32_MAX};
    Ticks ticks_ = 0;
};

}  // namespace dlx::detail
