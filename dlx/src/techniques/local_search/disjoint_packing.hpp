#pragma once

#include <cstdint>
#include <vector>

#include "common/local_search/packing.hpp"
#include "techniques/local_search/beliefs.hpp"
#include "techniques/local_search/candidates.hpp"

namespace dlx::detail {

/// The `Packing` of a problem in which no two options may share an item. What an ejection loses then depends on
/// nothing else, so it is kept ready.
class DisjointPacking {
public:
    explicit DisjointPacking(const Problem& problem);

    [[nodiscard]] const ItemSet& lacking() const { return lacking_; }
    [[nodiscard]] Weight weight(Item item) const { return items_[index(item)].weight; }
    [[nodiscard]] Ticks ticks() const { return ticks_; }
    [[nodiscard]] Solution options() const;

    void add_weight(Item item, Weight change) {
        ItemState& state = items_[index(item)];
        state.weight += change;
        owners_[state.owner].worth += state.owner == nobody ? 0 : change;
    }
    Weight plan(Item item, Random& random);
    void move();
    void move_at_random(Item item, Random& random);

    [[nodiscard]] const Candidates& candidates() const { return candidates_; }
    /// They start at 0. After changing them, call `apply_biases` before anything else.
    [[nodiscard]] Biases& biases() { return biases_; }
    void apply_biases();

private:
    static constexpr std::uint32_t nobody = 0;

    struct ItemState {
        Weight weight = 0;  // Stays 0 unless the item must be covered.
        std::uint32_t owner = nobody;
    };
    /// A chosen option. It is numbered one higher than its first item, which is its alone.
    struct Owner {
        Weight worth = 0;         // The weight of its items, and its bias.
        std::uint64_t stamp = 0;  // Of the last candidate that met it, so that each counts it once.
    };

    Weight loss_of(Option option);
    void eject(std::uint32_t owner);

    const Problem& problem_;
    Candidates candidates_;
    Biases biases_;
    std::vector<ItemState> items_;
    std::vector<Owner> owners_;
    std::vector<Option> options_;  // By owner.
    ItemSet lacking_;
    Option planned_{};
    std::uint64_t stamp_ = 0;
    Ticks ticks_ = 0;
};

}  // namespace dlx::detail
