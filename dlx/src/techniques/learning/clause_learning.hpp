#pragma once

#include <cstdint>
#include <memory>

#include "dlx/problem.hpp"
#include "schedule/technique.hpp"

namespace dlx::detail {

/// Conflict-driven clause learning over options and colours. It gives up on a problem that is too large for it.
std::unique_ptr<Technique> clause_learning(const Problem& problem, std::uint64_t seed);

}  // namespace dlx::detail
