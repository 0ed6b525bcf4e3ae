#pragma once

/// Sums that follow from those that were stated, along with the houses. `layers` are those of the groups.

#include <vector>

#include "model/condition.hpp"
#include "model/groups.hpp"

namespace dlx::modelling {

/// A house, or a run of houses, has a known sum. If stated sums nearly cover it, then so have the few variables that
/// they leave over, less those that they spill into.
std::vector<Equation> innies_and_outies(const std::vector<Equation>& equations,
                                        const std::vector<std::vector<Vars>>& layers, const Groups& groups,
                                        const Domains& domains);

/// That some parts, of which none has a repeat, come to a total.
struct SplitSum {
    std::vector<Vars> parts;
    Value total = 0;
};

/// Long sums that share houses cannot all have the highest values there, or all the lowest. This finds sets of them
/// whose total is near what the houses allow, and splits each by those.
std::vector<SplitSum> combined_sums(const std::vector<Equation>& equations,
                                    const std::vector<std::vector<Vars>>& layers, const Groups& groups,
                                    const Domains& domains);

}  // namespace dlx::modelling
