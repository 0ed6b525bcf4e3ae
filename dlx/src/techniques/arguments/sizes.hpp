#pragma once

#include <optional>

#include "dlx/why.hpp"
#include "engine/residual.hpp"

namespace dlx::arguments {

/// The argument that gives 1 to every item that is held a fixed number of times, if it works for any modulus.
std::optional<Argument> argument_from_sizes(const Problem& problem, const detail::Residual& residual);

}  // namespace dlx::arguments
