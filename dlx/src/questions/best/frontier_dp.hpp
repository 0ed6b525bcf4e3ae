#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "common/budget.hpp"
#include "search/root.hpp"
#include "techniques/relaxation/objective.hpp"

namespace dlx::detail {

/// The `wanted` cheapest solutions, by dynamic programming over the options in the order of the root's items. It takes
/// linear time on a long and narrow problem, where branch and bound would solve an LP of the whole for each local
/// choice. It gives nothing, and soon, if the frontier has too many states. May throw `Budget::Expired`.
std::optional<std::vector<Solution>> solve_by_frontier(const Root& root, const Objective& objective, std::size_t wanted,
                                                       Budget& budget);

}  // namespace dlx::detail
