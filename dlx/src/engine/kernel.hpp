#pragma once

#include <cstddef>
#include <cstdint>

namespace dlx {
enum class Option : std::uint32_t;
}

namespace dlx::detail {

inline constexpr std::size_t lanes_per_block = 32;
inline constexpr std::size_t words_per_plane = lanes_per_block / 8;
inline constexpr std::size_t max_blocks = 128;
/// Up to this many planes of lanes, at most so tall, get loops of their own that keep a node in the vector registers.
inline constexpr std::size_t max_register_planes = 12;
inline constexpr std::size_t max_register_height = 6;

/// The planes that follow such lanes.
constexpr std::size_t register_tail(std::size_t blocks, std::size_t height) {
    const std::size_t live_words = 1 + blocks * height * 5 / 8;
    return ((blocks + 1) / 2 + live_words + words_per_plane - 1) / words_per_plane;
}

/// One byte of each of a block's lanes, as much as a vector instruction handles at once.
struct alignas(lanes_per_block) Plane {
    std::uint64_t words[words_per_plane];
};

/// Where the bits of an item lie: in the byte at `offset`, and the same byte of the next `height - 1` planes.
struct Lane {
    std::uint32_t offset;
    std::uint32_t height;
    std::uint32_t first_member;
};

/// A list of numbers for each option.
struct Lists {
    const std::uint32_t* starts;
    const std::uint32_t* values;
};

/// The tables of a `Pack`, as a kernel reads them. `PackTables` explains them.
struct Layout {
    const Plane* rows;  // By option, `stride` planes each. If null, a row is made from the masks when it is needed.
    const Plane* masks;
    Lists masks_of;
    Lists bits_of;                 // An option's live bit, then its bits in lanes.
    const std::uint32_t* heights;  // By block: its number of planes.
    const Lane* lanes;
    const std::uint32_t* members;  // The options behind each lane's bits.
    const Option* names;           // By option: its number in the problem.
    Plane* scratch;                // Three rows' worth.
    std::uint32_t blocks;
    std::uint32_t lane_planes;  // The planes before the bit set of open lanes.
    std::uint32_t stride;
    std::uint32_t live_start;  // The bit set of live options, in words.
    std::uint32_t live_words;
};

inline constexpr std::int16_t no_lane = -1;
inline constexpr std::int16_t wiped_out_lane = -2;
inline constexpr std::uint16_t saturated = 255;

struct Propagated {
    /// The first open lane with the fewest options, or `no_lane` or `wiped_out_lane`.
    std::int16_t lane;
    /// Its options. Sizes from `saturated` up are not told apart.
    std::uint16_t size;
    std::uint32_t live_count;
    Option* trail_end;
};

/// Sets `to` to `from` masked by `row`, then makes every forced move and appends it to `trail`.
using Propagate = Propagated (*)(const Layout& layout, const Plane* from, Plane* to, const Plane* row, Option* trail);

/// The inner loops of the bit-parallel engine, for one instruction set. All give the same results.
struct Kernel {
    const char* name;
    Propagate propagate;
    /// For a layout with rows, whose blocks all have this height and fit the registers.
    Propagate (*propagate_in_registers)(std::size_t blocks, std::size_t height);
    /// Writes an option's row to `row`.
    void (*make_row)(const Layout& layout, std::size_t option, Plane* row);
    /// Writes the number of bits in each lane, for whole blocks.
    void (*measure)(const Layout& layout, const Plane* bits, std::uint32_t* sizes);
    /// The number of bits set in both arrays.
    std::uint32_t (*count_common)(const std::uint64_t* left, const std::uint64_t* right, std::size_t words);
};

extern const Kernel portable_kernel;
#if defined(__x86_64__)
extern const Kernel avx2_kernel;
extern const Kernel avx512_kernel;
#elif defined(__aarch64__)
extern const Kernel neon_kernel;
#elif defined(__wasm_simd128__)
extern const Kernel wasm_kernel;
#endif

}  // namespace dlx::detail
