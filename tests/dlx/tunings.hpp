#pragma once

#include <vector>

#include "engine/tuning.hpp"

namespace dlx::testing {

/// Every engine, as it runs by default and with each technique forced, on every kernel that runs here.
inline std::vector<detail::Tuning> all_tunings() {
    std::vector<detail::Tuning> tunings{{Engine::links}, {Engine::automatic}, {Engine::bits}};
    tunings.push_back({.engine = Engine::automatic, .eager = true});
    for (const detail::Kernel* kernel : detail::supported_kernels()) tunings.push_back({Engine::bits, kernel, true});
    return tunings;
}

}  // namespace dlx::testing
