#pragma once

/// Set covering: problems in which no option ever stands in the way of another.

#include "common/budget.hpp"
#include "search/root.hpp"
#include "techniques/relaxation/objective.hpp"

namespace dlx::detail {

/// Whether what is left at the root is such a problem, with some item still needed.
bool is_covering(const Root& root);

/// Takes the options of a covering problem that cost nothing or less, and forgets what is of no more use.
void take_free_options(Root& root, const Objective& objective);

/// Does that, and removes dominated options and items. One of the best solutions stays. Its effort is bounded by a
/// multiple of the problem's size, and it leaves a sound root whenever the budget expires.
void reduce_covering(Root& root, const Objective& objective, const Budget& budget);

}  // namespace dlx::detail
