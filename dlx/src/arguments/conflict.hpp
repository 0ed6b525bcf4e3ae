#pragma once

#include <vector>

#include "common/allowance.hpp"

namespace dlx::arguments {

/// Items, in ascending order, that cannot all be covered.
struct Conflict {
    std::vector<Item> items;
    bool minimal = false;
};

/// Shrinks the conflict of a problem that has no solution, for as long as the allowance lasts. Of its settings, only
/// the limits, engine, threads and seed apply.
Conflict minimal_conflict(const Problem& problem, Allowance& allowance);

}  // namespace dlx::arguments
