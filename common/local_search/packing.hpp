#pragma once

#include <concepts>
#include <cstdint>

#include "common/local_search/item_set.hpp"
#include "common/random.hpp"

namespace dlx::detail {

/// What it is worth to cover an item once more, while it is covered too seldom.
using Weight = std::int64_t;

/// Weights rise and fall by this much. Only biases are finer.
inline constexpr Weight weight_step = 8;
/// The weight of an item that must be covered, before it is raised and after that is forgotten.
inline constexpr Weight base_weight = 20;
/// A move that gains or loses less than this is sideways.
inline constexpr Weight least_change = weight_step / 2;
/// What planning gains if every move would lose weight.
inline constexpr Weight no_move = -least_change;

/// A set of options that covers no item too often and none in two colours, with a weight on each item. It starts
/// empty. How it finds an item's options is its own affair.
template <class Type>
concept Packing = requires(Type& packing, Item item, Weight change, Random& random) {
    // The items that are covered too seldom.
    { packing.lacking() } -> std::same_as<const ItemSet&>;
    { packing.weight(item) } -> std::same_as<Weight>;
    packing.add_weight(item, change);
    // Looks for the best way to add an option of a lacking item, ejecting those in its way. Returns the weight gained.
    { packing.plan(item, random) } -> std::same_as<Weight>;
    // Makes the move that was last planned, which must not be `no_move`.
    packing.move();
    // Adds a random option of a lacking item, whatever that loses.
    packing.move_at_random(item, random);
};

}  // namespace dlx::detail
