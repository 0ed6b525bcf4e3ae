#pragma once

#include <cstddef>

#include "dlx/count.hpp"
#include "hash.hpp"

namespace dlx {

/// What the library needs of a `Count` beyond its public arithmetic.
struct CountAccess {
    /// The memory that its digits take.
    static std::size_t bytes(const Count& count);
    /// Uniform from 0 to `bound - 1`, for a positive bound.
    static Count random_below(const Count& bound, detail::Random& random);
};

}  // namespace dlx
