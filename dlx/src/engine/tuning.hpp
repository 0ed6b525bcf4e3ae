#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "dlx/settings.hpp"
#include "engine/kernels/supported.hpp"
#include "engine/memory_pool.hpp"

namespace dlx::detail {

/// Which techniques a search may use. None of them changes an answer.
struct Tuning {
    Engine engine = Engine::automatic;
    const Kernel* kernel = supported_kernels().back();
    /// Uses each technique at every chance instead of where it pays, so that small tests reach all of them.
    bool eager = false;
    /// If set, the portfolio holds only the technique in this row of its table.
    std::optional<std::size_t> only_technique = {};
    /// A root makes one from its limits if there is none. Inner searches get the root's tuning, and so share it.
    std::shared_ptr<MemoryPool> memory = {};
};

}  // namespace dlx::detail
