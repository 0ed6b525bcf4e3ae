#pragma once

#include "search/root.hpp"
#include "techniques/relaxation/objective.hpp"

namespace dlx::detail {

/// The objective's granularity: evenly spaced costs that include every solution's, so that bounds may be rounded to
/// them.
///
/// For example, pentominoes leave 1, 6, 11... squares of a board of 121 uncovered, and never 0 or 5.
class Granularity {
public:
    Granularity(const Root& root, const Objective& objective);

    /// The nearest of the costs in each direction. Arguments and results are held within ±`unreachable`.
    [[nodiscard]] Cost at_most(Cost cost) const;
    [[nodiscard]] Cost at_least(Cost cost) const;

private:
    bool find(const Root& root, const Objective& objective, std::span<const Demand> shifted);

    Cost anchor_ = 0;
    Cost stride_ = 0;
};

}  // namespace dlx::detail
