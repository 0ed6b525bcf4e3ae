#pragma once

#include <memory>

#include "dlx/technique.hpp"

namespace dlx::detail {

/// Refutes a problem by a checked counting argument, or gives up. It never finds a solution.
std::unique_ptr<Technique> counting_arguments(const Problem& problem);

}  // namespace dlx::detail
