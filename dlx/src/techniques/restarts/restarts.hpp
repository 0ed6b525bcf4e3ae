#pragma once

#include <cstdint>
#include <memory>

#include "dlx/technique.hpp"
#include "engine/tuning.hpp"

namespace dlx::detail {

/// Algorithm X in a random order, begun again and again, since one early mistake can bury a search for ever.
std::unique_ptr<Technique> random_restarts(const Problem& problem, std::uint64_t seed, const Tuning& tuning);

/// The same, branching by weights that last from run to run.
std::unique_ptr<Technique> weighted_restarts(const Problem& problem, std::uint64_t seed, const Tuning& tuning);

}  // namespace dlx::detail
