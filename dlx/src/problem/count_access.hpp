#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "dlx/count.hpp"

namespace dlx::detail {

/// What the library needs of a `Count` beyond its public arithmetic.
struct CountAccess {
    /// Its digits in base 2^64, from the highest.
    static std::vector<std::uint64_t> words(const Count& count);
    static Count from_words(std::span<const std::uint64_t> words);
    /// Uniform from 0 to `bound - 1`, for a positive bound.
    static Count random_below(const Count& bound, Random& random);
};

}  // namespace dlx::detail
