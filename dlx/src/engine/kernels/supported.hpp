#pragma once

#include <vector>

#include "common/instruction_sets.hpp"
#include "engine/kernel.hpp"

namespace dlx::detail {

/// The kernels that this machine can run, the fastest last.
inline const std::vector<const Kernel*>& supported_kernels() {
    static const std::vector<const Kernel*> kernels = [] {
        std::vector<const Kernel*> found{&portable_kernel};
#if defined(__x86_64__)
        if (DLX_PROCESSOR_HAS(DLX_AVX2)) found.push_back(&avx2_kernel);
        if (DLX_PROCESSOR_HAS(DLX_AVX512)) found.push_back(&avx512_kernel);
#elif defined(__aarch64__)
        found.push_back(&neon_kernel);
#elif defined(__wasm_simd128__)
        found.push_back(&wasm_kernel);
#endif
        return found;
    }();
    return kernels;
}

}  // namespace dlx::detail
