#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "common/hash.hpp"

namespace dlx {

/// SplitMix64. The standard distributions differ between libraries, and are too slow for several draws a move.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

    std::uint64_t next() { return mix(state_ += golden_stride); }

    /// `bound` is from 1 to 2³².
    std::uint32_t below(std::size_t bound) { return (next() >> 32) * bound >> 32; }

    template <class Range>
    void shuffle(Range&& elements) {
        for (std::size_t size = elements.size(); size > 1; --size) std::swap(elements[size - 1], elements[below(size)]);
    }

private:
    std::uint64_t state_;
};

}  // namespace dlx
