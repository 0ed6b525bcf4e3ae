#pragma once

#include <string>

#include "common/decimal.hpp"
#include "common/identity.hpp"
#include "dlx/problem.hpp"

namespace dlx::app {

bool has_costs(const Problem& problem);

/// A copy in which every option has this cost, without decimals.
Problem with_equal_costs(const Problem& problem, Cost cost);
inline Problem without_costs(const Problem& problem) { return with_equal_costs(problem, 0); }

/// How far a bound is from a cost, as a part of the cost: "gap 1.25%".
std::string describe_gap(Cost cost, Cost bound);

}  // namespace dlx::app
