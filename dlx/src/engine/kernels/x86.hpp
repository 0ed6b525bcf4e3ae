#pragma once

#include <immintrin.h>

#include "engine/kernel.hpp"

namespace dlx::detail {

/// What AVX2 and AVX-512 share. `Local` keeps each file's copy apart, since they are compiled differently.
template <class Local>
struct X86 {
    using Vector = __m256i;
    static constexpr bool has_registers = true;

    static Vector load(const Plane* plane) { return _mm256_load_si256(reinterpret_cast<const Vector*>(plane)); }
    static void store(Plane* plane, Vector bytes) { _mm256_store_si256(reinterpret_cast<Vector*>(plane), bytes); }
    static Vector fill(std::uint8_t byte) { return _mm256_set1_epi8(static_cast<char>(byte)); }
    static Vector both(Vector left, Vector right) { return _mm256_and_si256(left, right); }
    static Vector add(Vector left, Vector right) { return _mm256_add_epi8(left, right); }
    static Vector add_saturated(Vector left, Vector right) { return _mm256_adds_epu8(left, right); }
    static Vector least(Vector left, Vector right) { return _mm256_min_epu8(left, right); }
    static std::uint32_t where_equal(Vector bytes, std::uint8_t byte) {
        return _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, fill(byte)));
    }
    static std::uint8_t least_byte(Vector bytes) {
        const __m128i half = _mm_min_epu8(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1));
        return _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16(half, 8))));
    }
};

}  // namespace dlx::detail
