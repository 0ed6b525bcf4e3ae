#pragma once

#include <algorithm>
#include <span>

#include "dlx/problem.hpp"

namespace dlx::detail {

/// More than any solution costs. The difference of two costs up to this size does not overflow.
inline constexpr Cost unreachable = max_total_cost + 1;

/// The search always minimises. Every cost in this folder is the caller's, negated when maximising.
class Objective {
public:
    Objective(const Problem& problem, bool maximize) : problem_(problem), sign_(maximize ? -1 : 1) {}

    [[nodiscard]] Cost cost(Option option) const { return sign_ * problem_.cost(option); }
    [[nodiscard]] Cost cost(std::span<const Option> options) const {
        Cost total = 0;
        for (const Option option : options) total += cost(option);
        return total;
    }

    /// No choice among these options costs less.
    [[nodiscard]] Cost least(std::span<const Option> options) const {
        Cost total = 0;
        for (const Option option : options) total += std::min<Cost>(cost(option), 0);
        return total;
    }

    /// From the caller's sense to ours, or back. It takes any number, and holds it within ±`unreachable`.
    [[nodiscard]] Cost convert(Cost any) const { return sign_ * std::clamp(any, -unreachable, unreachable); }

private:
    const Problem& problem_;
    Cost sign_;
};

}  // namespace dlx::detail
