#pragma once

#include <cstdint>
#include <vector>

#include "local_search/candidates.hpp"
#include "local_search/packing.hpp"

namespace dlx::detail {

/// The `Packing` of any problem, in which colours and multiplicities let options share items. What an ejection loses
/// depends on the others, so a move is priced by trying it on the counts.
class SharedPacking {
public:
    explicit SharedPacking(const Problem& problem);

    [[nodiscard]] const ItemSet& lacking() const { return lacking_; }
    [[nodiscard]] Weight weight(Item item) const { return items_[index(item)].weight; }
    [[nodiscard]] Ticks ticks() const { return ticks_; }
    [[nodiscard]] Solution options() const;

    void add_weight(Item item, Weight change) { items_[index(item)].weight += change; }
    Weight plan(Item item, Random& random);
    void move();
    void move_at_random(Item item, Random& random);

private:
    struct ItemState {
        Weight weight = base_weight;
        Multiplicity times;
        std::uint32_t count = 0;       // Of the holders that are not on trial for ejection.
        Colour colour = Colour::none;  // That the holders give it, if there are any.
        std::vector<Option> holders;
    };

    Weight try_adding(Option option, Random& random);
    Weight try_ejecting(Option option);
    Option cheap_holder(const ItemState& state, Random& random);
    Weight loss_of(Option option);
    void eject(Option option);

    const Problem& problem_;
    Candidates candidates_;
    std::vector<ItemState> items_;
    std::vector<std::uint8_t> is_chosen_;  // And not on trial.
    ItemSet lacking_;
    std::vector<Option> on_trial_;
    Option planned_{};
    std::vector<Option> planned_ejections_;
    Ticks ticks_ = 0;
};

}  // namespace dlx::detail
