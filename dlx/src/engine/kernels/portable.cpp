#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>

#include "engine/kernels/loops.hpp"

namespace dlx::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "a pack is read both as bytes and as words");

// Plain loops over bytes, which compilers turn into whatever vector code the baseline machine has.
struct Portable {
    using Byte = std::uint8_t;
    using Vector = std::array<Byte, lanes_per_block>;
    static constexpr bool has_registers = false;

    template <class Function>
    static Vector each(const Vector& left, const Vector& right, Function function) {
        Vector result;
        for (std::size_t lane = 0; lane < lanes_per_block; ++lane) result[lane] = function(left[lane], right[lane]);
        return result;
    }

    static Vector load(const Plane* plane) { return std::bit_cast<Vector>(*plane); }
    static void store(Plane* plane, const Vector& bytes) { std::memcpy(plane, bytes.data(), sizeof bytes); }
    static Vector fill(Byte byte) {
        Vector bytes;
        bytes.fill(byte);
        return bytes;
    }
    static Vector both(const Vector& left, const Vector& right) {
        return each(left, right, [](Byte a, Byte b) { return a & b; });
    }
    static Vector add(const Vector& left, const Vector& right) { return each(left, right, std::plus<>{}); }
    static Vector add_saturated(const Vector& left, const Vector& right) {
        return each(left, right, [](Byte a, Byte b) { return a + std::min<Byte>(b, ~a); });
    }
    static Vector least(const Vector& left, const Vector& right) {
        return each(left, right, [](Byte a, Byte b) { return std::min(a, b); });
    }
    static Byte least_byte(const Vector& bytes) { return std::ranges::min(bytes); }

    static Vector count_bits(const Vector& bytes) {
        auto plane = std::bit_cast<Plane>(bytes);
        for (std::uint64_t& word : plane.words) {
            word -= word >> 1 & 0x5555555555555555;
            word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
            word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
        }
        return std::bit_cast<Vector>(plane);
    }
    static std::uint32_t where_equal(const Vector& bytes, Byte byte) {
        const auto matches = std::bit_cast<Plane>(each(bytes, fill(byte), std::equal_to<>{}));
        std::uint32_t lanes = 0;
        for (std::size_t word = 0; word < words_per_plane; ++word) {
            // The product gathers the lowest bit of each byte in its top byte.
            lanes |= static_cast<std::uint32_t>(matches.words[word] * 0x0102040810204080 >> 56) << (8 * word);
        }
        return lanes;
    }
};

}  // namespace

constinit const Kernel portable_kernel = Loops<Portable>::kernel("portable");

}  // namespace dlx::detail
