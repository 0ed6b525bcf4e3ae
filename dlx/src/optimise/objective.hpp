#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dlx/problem.hpp"

namespace dlx::detail {

/// A cost as the search sees it: lower is better, and the unit is the greatest common divisor of all costs, so that a
/// bound may be rounded up to a whole number. Sums of options' weights lie within ±`max_total_cost`.
using Weight = std::int64_t;

/// More than any solution weighs. The difference of two weights up to this size does not overflow.
inline constexpr Weight unreachable = max_total_cost + 1;

/// Translates between the caller's costs and weights.
class Objective {
public:
    Objective(const Problem& problem, bool maximize);

    [[nodiscard]] Weight weight(Option option) const { return weights_[index(option)]; }
    [[nodiscard]] Weight weight(std::span<const Option> options) const;

    /// The least weight whose cost is no better than `cost`, which may be any number.
    [[nodiscard]] Weight weight_from(Cost cost) const;

    /// The cost of a weight, held within ±`max_total_cost`.
    [[nodiscard]] Cost cost(Weight weight) const;

private:
    std::vector<Weight> weights_;
    Cost sign_;
    Cost unit_ = 0;
};

}  // namespace dlx::detail
