#if defined(__aarch64__)

#include <arm_neon.h>

#include "engine/kernels/loops.hpp"

namespace dlx::detail {
namespace {

struct Neon {
    struct Vector {
        uint8x16_t low, high;
    };
    static constexpr bool has_registers = true;

    static Vector load(const Plane* plane) {
        const auto* const bytes = reinterpret_cast<const std::uint8_t*>(plane);
        return {vld1q_u8(bytes), vld1q_u8(bytes + 16)};
    }
    static void store(Plane* plane, Vector vector) {
        auto* const bytes = reinterpret_cast<std::uint8_t*>(plane);
        vst1q_u8(bytes, vector.low);
        vst1q_u8(bytes + 16, vector.high);
    }
    static Vector fill(std::uint8_t byte) { return {vdupq_n_u8(byte), vdupq_n_u8(byte)}; }
    static Vector both(Vector a, Vector b) { return {vandq_u8(a.low, b.low), vandq_u8(a.high, b.high)}; }
    static Vector add(Vector a, Vector b) { return {vaddq_u8(a.low, b.low), vaddq_u8(a.high, b.high)}; }
    static Vector add_saturated(Vector a, Vector b) { return {vqaddq_u8(a.low, b.low), vqaddq_u8(a.high, b.high)}; }
    static Vector least(Vector a, Vector b) { return {vminq_u8(a.low, b.low), vminq_u8(a.high, b.high)}; }
    static Vector count_bits(Vector a) { return {vcntq_u8(a.low), vcntq_u8(a.high)}; }
    static std::uint8_t least_byte(Vector a) { return vminvq_u8(vminq_u8(a.low, a.high)); }

    // Each matching byte keeps its own bit, and three rounds of pairwise sums gather eight bytes into one.
    static std::uint32_t where_equal(Vector a, std::uint8_t byte) {
        const uint8x16_t bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
        const uint8x16_t wanted = vdupq_n_u8(byte);
        uint8x16_t sums = vpaddq_u8(vandq_u8(vceqq_u8(a.low, wanted), bits), vandq_u8(vceqq_u8(a.high, wanted), bits));
        sums = vpaddq_u8(sums, sums);
        return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
    }
};

}  // namespace

constinit const Kernel neon_kernel = Loops<Neon>::kernel("neon");

}  // namespace dlx::detail

#endif
