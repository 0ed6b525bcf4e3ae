#pragma once

#include <cstdint>
#include <memory>

#include "dlx/problem.hpp"
#include "dlx/technique.hpp"

namespace dlx::detail {

/// Local search by item weights and ejections, guided by belief propagation. It refutes nothing, and never gives up.
std::unique_ptr<Technique> local_search(const Problem& problem, std::uint64_t seed);

}  // namespace dlx::detail
