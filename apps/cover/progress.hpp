#pragma once

#include <string>

#include "dlx/settings.hpp"

namespace dlx::app {

/// As in "42.0% done, 1234 solutions, 5.6M nodes/s, 3 min left". With a bound, the cost, the bound and the gap take the
/// place of the solutions.
std::string describe(const Progress& progress, unsigned cost_decimals = 0);

}  // namespace dlx::app
