#pragma once

/// Sets of direct values side by side, one in each lane of a vector.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "model/network.hpp"

namespace dlx::modelling {

struct ShortLanes {
    using Lane = std::uint16_t;
    using Sets = Lane __attribute__((vector_size(16)));
    static constexpr std::size_t count = 8;
    static constexpr std::size_t most_values = 16;
};

struct LongLanes {
    using Lane = Word;
    using Sets = Lane __attribute__((vector_size(16)));
    static constexpr std::size_t count = 2;
    static constexpr std::size_t most_values = word_size;
};

using Halves = std::array<Word, 2>;

template <class Lanes>
typename Lanes::Sets in_each_lane(Word values) {
    return typename Lanes::Sets{} | static_cast<typename Lanes::Lane>(values);
}

template <class Lanes>
Word in_any_lane(typename Lanes::Sets sets) {
    const auto halves = std::bit_cast<Halves>(sets);
    Word folded = halves[0] | halves[1];
    for (std::size_t width = word_size / 2; width >= Lanes::most_values; width /= 2) folded |= folded >> width;
    return static_cast<typename Lanes::Lane>(folded);
}

/// All ones in the lanes that are empty.
template <class Sets>
Sets where_none(Sets sets) {
    return std::bit_cast<Sets>(sets == 0);
}

/// A bit for each lane that is not empty.
template <class Lanes>
Word filled_lanes(typename Lanes::Sets sets) {
    typename Lanes::Sets bits{};
    for (std::size_t lane = 0; lane < Lanes::count; ++lane) bits[lane] = only(lane);
    return in_any_lane<Lanes>(bits & ~where_none(sets));
}

/// Makes room for sets in a network's state, and returns their place.
inline std::size_t add_lanes(Network& network, std::size_t vectors = 1) {
    return network.add_state(vectors * Halves().size(), 0);
}

template <class Lanes>
typename Lanes::Sets load_lanes(const Network& network, std::size_t place) {
    return std::bit_cast<typename Lanes::Sets>(Halves{network.state(place)[0], network.state(place)[1]});
}

template <class Sets>
[[gnu::always_inline]] inline void store_lanes(Network& network, std::size_t place, Sets sets) {
    const auto halves = std::bit_cast<Halves>(sets);
    for (const std::size_t half : {0, 1}) network.set_state(place + half, halves[half]);
}

}  // namespace dlx::modelling
