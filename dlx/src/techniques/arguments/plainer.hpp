#pragma once

#include "common/budget.hpp"
#include "dlx/why.hpp"

namespace dlx::arguments {

/// Looks briefly for an argument that is easier to read than this one: with smaller numbers, or on far fewer items.
/// The result is not yet checked.
Argument plainer(const Problem& problem, Argument argument, const Budget& budget);

}  // namespace dlx::arguments
