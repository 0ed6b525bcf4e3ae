#pragma once

#include <string>

#include "dlx/settings.hpp"

namespace dlx::app {

/// As in "42.0% done, 1234 solutions, 5.6M nodes/s, 3 min left".
std::string describe(const Progress& progress);

}  // namespace dlx::app
