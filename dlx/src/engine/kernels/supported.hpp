#pragma once

#include <vector>

#include "engine/kernel.hpp"

namespace dlx::detail {

/// The kernels that this machine can run, the fastest last.
inline const std::vector<const Kernel*>& supported_kernels() {
    static const std::vector<const Kernel*> kernels = [] {
        std::vector<const Kernel*> found{&portable_kernel};
#if defined(__x86_64__)
        __builtin_cpu_init();
        if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return found;
        found.push_back(&avx2_kernel);
        if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
            __builtin_cpu_supports("avx512bitalg")) {
            found.push_back(&avx512_kernel);
        }
#elif defined(__aarch64__)
        found.push_back(&neon_kernel);
#endif
        return found;
    }();
    return kernels;
}

}  // namespace dlx::detail
