#pragma once

#include <functional>

#include "dlx/problem.hpp"
#include "engine/residual.hpp"

namespace dlx::detail {

/// Reorders the items breadth first, if that makes the front between covered and open items clearly narrower.
///
/// Ties between items go to the earlier one, so a search sweeps through them roughly in order. Sweeping a long board
/// across instead of along finds dead ends sooner, and leaves exponentially fewer different subproblems to count.
void order_for_a_narrow_front(const Problem& problem, Residual& residual, const std::function<bool()>& expired);

}  // namespace dlx::detail
