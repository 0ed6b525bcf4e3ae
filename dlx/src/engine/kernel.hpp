#pragma once

#include <cstddef>
#include <cstdint>

// The kernels are compiled for instruction sets that the machine may lack. They must share no inline function with
// the rest of the program, so this header holds plain data only.

namespace dlx {
enum class Option : std::uint32_t;
}

namespace dlx::detail {

inline constexpr std::size_t lanes_per_block = 32;
inline constexpr std::size_t words_per_plane = lanes_per_block / 8;
inline constexpr std::size_t max_blocks = 128;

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

/// The tables of a `Pack`, as a kernel reads them.
struct Layout {
    const Plane* rows;             // By option, `stride` planes each: the bits that survive taking it.
    const std::uint32_t* heights;  // By block: its number of planes.
    const Lane* lanes;
    const std::uint32_t* members;  // The options behind each lane's bits.
    const Option* names;           // By option: its number in the problem.
    Plane* sizes;                  // By block, written by the kernel: each lane's live options, at most 255.
    std::uint32_t blocks;
    std::uint32_t lane_planes;  // The planes before the bit set of open lanes.
    std::uint32_t stride;
    std::uint32_t live_start;  // The bit set of live options, in words.
    std::uint32_t live_words;
};

inline constexpr std::int32_t no_lane = -1;
inline constexpr std::int32_t starved_lane = -2;

struct Settled {
    /// The first open lane with the fewest options, or `no_lane` or `starved_lane`.
    std::int32_t lane;
    std::uint32_t live_count;
    Option* trail_end;
};

/// The inner loops of the bit-parallel engine, for one instruction set. All give the same results.
struct Kernel {
    const char* name;
    /// Sets `to` to `from` masked by `row`, then makes every forced move and appends it to `trail`.
    Settled (*settle)(const Layout& layout, const Plane* from, Plane* to, const Plane* row, Option* trail);
    /// The number of bits set in both arrays.
    std::uint32_t (*count_common)(const std::uint64_t* left, const std::uint64_t* right, std::size_t words);
    /// Clears the bits of `mask` in the rows listed.
    void (*clear_in_rows)(Plane* rows, std::size_t stride, const std::uint32_t* list, std::size_t count,
                          const Plane* mask);
};

extern const Kernel portable_kernel;
#if defined(__x86_64__)
extern const Kernel avx2_kernel;
extern const Kernel avx512_kernel;
#elif defined(__aarch64__)
extern const Kernel neon_kernel;
#endif

}  // namespace dlx::detail
