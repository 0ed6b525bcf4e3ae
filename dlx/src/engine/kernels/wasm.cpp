#if defined(__wasm_simd128__)

#include <wasm_simd128.h>

#include "engine/kernels/loops.hpp"

namespace dlx::detail {
namespace {

struct Wasm {
    struct Vector {
        v128_t low, high;
    };
    static constexpr bool has_registers = true;

    static Vector load(const Plane* plane) { return {wasm_v128_load(plane), wasm_v128_load(&plane->words[2])}; }
    static void store(Plane* plane, Vector vector) {
        wasm_v128_store(plane, vector.low);
        wasm_v128_store(&plane->words[2], vector.high);
    }
    static Vector fill(std::uint8_t byte) { return {wasm_u8x16_splat(byte), wasm_u8x16_splat(byte)}; }
    template <v128_t (*operation)(v128_t, v128_t)>
    static Vector each(Vector a, Vector b) {
        return {operation(a.low, b.low), operation(a.high, b.high)};
    }
    static Vector both(Vector a, Vector b) { return each<wasm_v128_and>(a, b); }
    static Vector add(Vector a, Vector b) { return each<wasm_i8x16_add>(a, b); }
    static Vector add_saturated(Vector a, Vector b) { return each<wasm_u8x16_add_sat>(a, b); }
    static Vector least(Vector a, Vector b) { return each<wasm_u8x16_min>(a, b); }
    static Vector count_bits(Vector a) { return {wasm_i8x16_popcnt(a.low), wasm_i8x16_popcnt(a.high)}; }

    static std::uint8_t least_byte(Vector a) {
        v128_t bytes = wasm_u8x16_min(a.low, a.high);
        bytes = wasm_u8x16_min(bytes, wasm_i64x2_shuffle(bytes, bytes, 1, 1));
        for (const int bits : {32, 16, 8}) bytes = wasm_u8x16_min(bytes, wasm_u64x2_shr(bytes, bits));
        return wasm_u8x16_extract_lane(bytes, 0);
    }
    static std::uint32_t where_equal(Vector a, std::uint8_t byte) {
        const Vector matches = each<wasm_i8x16_eq>(a, fill(byte));
        return wasm_i8x16_bitmask(matches.low) | wasm_i8x16_bitmask(matches.high) << 16;
    }
};

}  // namespace

constinit const Kernel wasm_kernel = Loops<Wasm>::kernel("wasm");

}  // namespace dlx::detail

#endif
