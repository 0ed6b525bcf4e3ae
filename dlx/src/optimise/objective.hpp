#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "dlx/problem.hpp"

namespace dlx::detail {

/// A cost as the search sees it: lower is better. Sums of options' weights lie within ±`max_total_cost`.
using Weight = std::int64_t;

/// More than any solution weighs. The difference of two weights up to this size does not overflow.
inline constexpr Weight unreachable = max_total_cost + 1;

/// Translates between the caller's costs and weights.
class Objective {
public:
    Objective(const Problem& problem, bool maximize) : problem_(problem), sign_(maximize ? -1 : 1) {}

    [[nodiscard]] Weight weight(Option option) const { return sign_ * problem_.cost(option); }
    [[nodiscard]] Weight weight(std::span<const Option> options) const {
        Weight total = 0;
        for (const Option option : options) total += weight(option);
        return total;
    }

    /// These take any number, and hold it within ±`unreachable`.
    [[nodiscard]] Weight to_weight(Cost cost) const { return sign_ * std::clamp(cost, -unreachable, unreachable); }
    [[nodiscard]] Cost to_cost(Weight weight) const { return to_weight(weight); }

private:
    const Problem& problem_;
    Cost sign_;
};

}  // namespace dlx::detail
