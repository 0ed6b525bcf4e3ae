#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "schedule/oracle.hpp"

namespace dlx::detail {

/// Conflict-driven clause learning, which gives each solution in turn. The problem must outlive it.
std::unique_ptr<Technique> clause_learning(const Problem& problem, std::uint64_t seed);

/// The same under assumptions, for cubes within the `given` one.
std::unique_ptr<Oracle> learning_oracle(const Problem& problem, std::vector<Step> given, std::uint64_t seed);

}  // namespace dlx::detail
