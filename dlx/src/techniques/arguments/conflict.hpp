#pragma once

#include <vector>

#include "common/budget.hpp"

namespace dlx::arguments {

/// Items, in ascending order, that cannot all be covered.
struct Conflict {
    std::vector<Item> items;
    bool minimal = false;
};

/// Shrinks the conflict of a problem that has no solution, for as long as the budget lasts. Of the settings, only
/// the limits, engine, threads and seed apply.
Conflict minimal_conflict(const Problem& problem, const Settings& settings, const Budget& budget);

}  // namespace dlx::arguments
