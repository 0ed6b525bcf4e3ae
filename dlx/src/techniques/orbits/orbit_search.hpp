#pragma once

#include <cstdint>
#include <memory>

#include "dlx/technique.hpp"
#include "engine/tuning.hpp"

namespace dlx::detail {

/// Finds the problem's group, and gives up if its orbits are short. Then it takes turns between two searches: for a
/// solution that a small subgroup keeps, and through one branch of each orbit, which also refutes. It gives one
/// solution at most.
std::unique_ptr<Technique> orbit_search(const Problem& problem, std::uint64_t seed, const Tuning& tuning);

}  // namespace dlx::detail
