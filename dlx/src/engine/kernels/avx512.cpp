#if defined(__x86_64__)

#include "common/instruction_sets.hpp"
#include "engine/kernel.hpp"

DLX_BEGIN_LEVEL(DLX_AVX512)

#include "engine/kernels/loops.hpp"
#include "engine/kernels/x86.hpp"

namespace dlx::detail {
namespace {

// Vectors stay at 32 bytes, since most packs are a block or two wide. The gain is counting in one instruction.
struct Avx512 : X86<Avx512> {
    static Vector count_bits(Vector bytes) { return _mm256_popcnt_epi8(bytes); }
};

}  // namespace

constinit const Kernel avx512_kernel = Loops<Avx512>::kernel("avx512");

}  // namespace dlx::detail

DLX_END_LEVEL

#endif
