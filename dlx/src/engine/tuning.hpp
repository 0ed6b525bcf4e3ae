#pragma once

#include "dlx/settings.hpp"
#include "engine/kernels/supported.hpp"

namespace dlx::detail {

/// Which techniques a search may use. None of them changes an answer.
struct Tuning {
    Engine engine = Engine::automatic;
    const Kernel* kernel = supported_kernels().back();
    /// Uses each technique at every chance instead of where it pays, so that small tests reach all of them.
    bool eager = false;
};

}  // namespace dlx::detail
