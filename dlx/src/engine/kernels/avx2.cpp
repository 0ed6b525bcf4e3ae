#if defined(__x86_64__)

#include "common/instruction_sets.hpp"
#include "engine/kernel.hpp"

DLX_BEGIN_LEVEL(DLX_AVX2)

#include "engine/kernels/loops.hpp"
#include "engine/kernels/x86.hpp"

namespace dlx::detail {
namespace {

struct Avx2 : X86<Avx2> {
    static Vector count_bits(Vector bytes) {
        const Vector by_nibble =
            _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        return _mm256_add_epi8(_mm256_shuffle_epi8(by_nibble, both(bytes, fill(15))),
                               _mm256_shuffle_epi8(by_nibble, both(_mm256_srli_epi16(bytes, 4), fill(15))));
    }
};

}  // namespace

constinit const Kernel avx2_kernel = Loops<Avx2>::kernel("avx2");

}  // namespace dlx::detail

DLX_END_LEVEL

#endif
