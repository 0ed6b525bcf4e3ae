#pragma once

#include "dlx/problem.hpp"

namespace dlx::app {

bool has_costs(const Problem& problem);

/// A copy in which every option costs 0.
Problem without_costs(const Problem& problem);

/// A copy in which no primary item can be held too often.
Problem as_covering(const Problem& problem);

}  // namespace dlx::app
