#pragma once

#include <string>
#include <string_view>

#include "common/decimal.hpp"
#include "dlx/problem.hpp"
#include "support/json.hpp"

namespace dlx::app {

bool has_costs(const Problem& problem);

/// A copy in which every option costs 0, without decimals.
Problem without_costs(const Problem& problem);

/// Sets a member to a cost in the user's units. Where a `double` might round it, it is also set as text.
void set_cost(Json& object, std::string_view key, Decimal cost);
/// Reads it back, in the units of so many decimals. Throws `Error`.
Cost stored_cost(const Json& object, std::string_view key, unsigned decimals);

/// How far a bound is from a cost, as a part of the cost: "gap 1.25%".
std::string describe_gap(Cost cost, Cost bound);

}  // namespace dlx::app
