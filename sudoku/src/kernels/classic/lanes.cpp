#include "kernels/classic/lanes.hpp"

#include "common/instruction_sets.hpp"
#include "kernels/classic/deductions.hpp"

namespace dlx::sudoku::classic {
namespace {

/// SSE2 on x86-64, NEON on ARM64, and plain integers where there is no vector unit.
Verdicts deduce_portably(Boards& boards, LaneSet busy) {
    using Vector [[gnu::vector_size(16)]] = DigitSet;
    return Deductions<Vector>::deduce(boards, busy);
}

#ifdef __x86_64__
DLX_BEGIN_LEVEL(DLX_AVX2)
Verdicts deduce_with_avx2(Boards& boards, LaneSet busy) {
    using Vector [[gnu::vector_size(32)]] = DigitSet;
    return Deductions<Vector>::deduce(boards, busy);
}
DLX_END_LEVEL

DLX_BEGIN_LEVEL(DLX_AVX512)
Verdicts deduce_with_avx512(Boards& boards, LaneSet busy) {
    using Vector [[gnu::vector_size(64)]] = DigitSet;
    if (busy >> lanes_for_few == 0) return deduce_with_avx2(boards, busy);
    return Deductions<Vector>::deduce(boards, busy);
}
DLX_END_LEVEL
#endif

}  // namespace

std::span<const Form> available_forms() {
#ifdef __x86_64__
    static constexpr std::array forms{Form{"avx512", deduce_with_avx512}, Form{"avx2", deduce_with_avx2},
                                      Form{"portable", deduce_portably}};
    if (DLX_PROCESSOR_HAS(DLX_AVX512)) return forms;
    return std::span(forms).subspan(DLX_PROCESSOR_HAS(DLX_AVX2) ? 1 : 2);
#else
    static constexpr std::array forms{Form{"portable", deduce_portably}};
    return forms;
#endif
}

}  // namespace dlx::sudoku::classic
