#pragma once

// Include nothing else here: this file is compiled inside each level of common/instruction_sets.hpp.
#include "engine/kernel.hpp"

namespace dlx::detail {

/// The kernel, written once over `Simd`, which supplies a vector of 32 bytes. Each `Simd` is local to one file, and so
/// are these functions.
///
/// Forced moves are made in batches, unchecked. A row keeps its own option's bits in the lanes, so if two moves of a
/// batch clash, each empties the other's lanes, and the next survey finds a lane that was open and has no bit.
template <class Simd>
class Loops {
public:
    static constexpr Kernel kernel(const char* name) {
        return {name, propagate, pick_propagate<0>, make_row, measure, count_common};
    }

private:
    using Vector = typename Simd::Vector;
    using Word = std::uint64_t;
    using Byte = unsigned char;

    static const Word* words(const Plane* planes) { return reinterpret_cast<const Word*>(planes); }
    static Vector both(const Plane* left, const Plane* right) {
        return Simd::both(Simd::load(left), Simd::load(right));
    }

    // Closed lanes have no bit or one. Less two, those sizes wrap round and are never the least.
    static Vector rank(Vector sizes) { return Simd::add(sizes, Simd::fill(254)); }

    [[gnu::always_inline]] static Propagated choose_lane(const Vector* sizes, std::size_t blocks,
                                                         std::uint32_t live_count, Option* trail) {
        Vector least = Simd::fill(255);
        for (std::size_t block = 0; block < blocks; ++block) least = Simd::least(least, rank(sizes[block]));
        const Byte size = Simd::least_byte(least) + 2;
        if (size < 2) return {no_lane, 0, live_count, trail};
        for (std::size_t block = 0;; block += 2) {
            Word lanes = Simd::where_equal(sizes[block], size);
            if (block + 1 < blocks) lanes |= Word{Simd::where_equal(sizes[block + 1], size)} << 32;
            if (lanes == 0) continue;
            return {static_cast<std::int16_t>(block * lanes_per_block + __builtin_ctzll(lanes)), size, live_count,
                    trail};
        }
    }

    // The position of the only bit in the lane that starts at `bytes`.
    [[gnu::always_inline]] static std::size_t only_bit(const Byte* bytes, std::size_t height) {
        for (std::size_t base = 0;; base += 8) {
            Word bits = 0;
            for (std::size_t plane = 0; plane < 8 && base + plane < height; ++plane) {
                bits |= Word{bytes[(base + plane) * lanes_per_block]} << (8 * plane);
            }
            if (bits != 0 || height <= 8) return 8 * base + __builtin_ctzll(bits);
        }
    }

    // Appends the options of the lanes in `singles` to the trail, and returns their rows combined.
    [[gnu::always_inline]] static const Plane* force(const Layout& layout, const Plane* bits, const Word* singles,
                                                     Option*& trail) {
        const std::size_t stride = layout.stride;
        Plane* const combined = layout.scratch;
        const Plane* mask = nullptr;
        for (std::size_t word = 0; 2 * word < layout.blocks; ++word) {
            const auto still_open = [&] { return words(mask + layout.lane_planes)[word]; };
            for (Word rest = singles[word] & (mask != nullptr ? still_open() : ~Word{0}); rest != 0;
                 rest &= still_open()) {
                const Lane& lane = layout.lanes[word * 64 + __builtin_ctzll(rest)];
                const std::size_t bit = only_bit(reinterpret_cast<const Byte*>(bits) + lane.offset, lane.height);
                const std::size_t option = layout.members[lane.first_member + bit];
                *trail++ = layout.names[option];
                const Plane* const row = row_of(layout, option, mask != nullptr ? combined + stride : combined);
                if (mask != nullptr) {
                    for (std::size_t at = 0; at < stride; ++at) Simd::store(combined + at, both(mask + at, row + at));
                }
                mask = mask != nullptr ? combined : row;
            }
        }
        return mask;
    }

    static Propagated propagate(const Layout& layout, const Plane* from, Plane* to, const Plane* row, Option* trail) {
        using Half [[gnu::may_alias]] = std::uint32_t;
        // Copies, which the vector stores cannot alias.
        const std::size_t blocks = layout.blocks;
        const std::size_t lane_planes = layout.lane_planes;
        const std::size_t stride = layout.stride;
        const std::uint32_t* const heights = layout.heights;
        Vector sizes[max_blocks];
        Word singles[max_blocks / 2 + 1];
        singles[blocks / 2] = 0;
        for (;; from = to) {
            const auto* const was_open = reinterpret_cast<const Half*>(from + lane_planes);
            const auto* const stays_open = reinterpret_cast<const Half*>(row + lane_planes);
            std::uint32_t emptied = 0;
            std::uint32_t forced = 0;
            for (std::size_t block = 0, at = 0; block < blocks; ++block) {
                const std::size_t end = at + heights[block];
                Vector size = Simd::fill(0);
                do {
                    const Vector bits = both(from + at, row + at);
                    Simd::store(to + at, bits);
                    size = Simd::add_saturated(size, Simd::count_bits(bits));
                } while (++at < end);
                sizes[block] = size;
                emptied |= Simd::where_equal(size, 0) & was_open[block];
                forced |= reinterpret_cast<Half*>(singles)[block] =
                    Simd::where_equal(size, 1) & was_open[block] & stays_open[block];
            }
            if (emptied != 0) return {wiped_out_lane, 0, 0, trail};
            for (std::size_t at = lane_planes; at < stride; ++at) Simd::store(to + at, both(from + at, row + at));
            if (forced == 0) break;
            row = force(layout, to, singles, trail);
        }
        const Word* const live = words(to) + layout.live_start;
        return choose_lane(sizes, blocks, count_common(live, live, layout.live_words), trail);
    }

    // A node of a shape that is known at compile time, so that every loop unrolls and the bits stay in registers.
    template <std::size_t blocks, std::size_t height>
    struct Small {
        static constexpr std::size_t lane_planes = blocks * height;
        static constexpr std::size_t stride = lane_planes + register_tail(blocks, height);
        static constexpr std::size_t open_words = (blocks + 1) / 2;

        Vector bits[stride];
        Vector sizes[blocks];
        Word open[open_words];
        Word was_open[open_words];
        Word singles[open_words];

        [[gnu::always_inline]] void mask(const Plane* row) {
#pragma GCC unroll 16
            for (std::size_t at = 0; at < stride; ++at) bits[at] = Simd::both(bits[at], Simd::load(row + at));
#pragma GCC unroll 16
            for (std::size_t word = 0; word < open_words; ++word) open[word] &= words(row + lane_planes)[word];
        }

        // Stores and measures the lanes. False if one is wiped out.
        [[gnu::always_inline]] bool survey(Plane* to) {
            Word emptied = 0;
#pragma GCC unroll 16
            for (std::size_t block = 0; block < blocks; ++block) {
                sizes[block] = Simd::fill(0);
#pragma GCC unroll 16
                for (std::size_t at = block * height; at < (block + 1) * height; ++at) {
                    Simd::store(to + at, bits[at]);
                    sizes[block] = Simd::add(sizes[block], Simd::count_bits(bits[at]));
                }
                const auto lanes_of_size = [&](Byte size) {
                    return Word{Simd::where_equal(sizes[block], size)} << (block % 2 * 32);
                };
                emptied |= lanes_of_size(0) & was_open[block / 2];
                singles[block / 2] = (block % 2 == 0 ? 0 : singles[block / 2]) | lanes_of_size(1);
            }
            return emptied == 0;
        }

        // False if there was no forced move to make.
        [[gnu::always_inline]] bool force(const Layout& layout, const Plane* stored, Option*& trail) {
            Word any = 0;
#pragma GCC unroll 16
            for (std::size_t word = 0; word < open_words; ++word) any |= singles[word] & (was_open[word] = open[word]);
            if (any == 0) return false;
#pragma GCC unroll 16
            for (std::size_t word = 0; word < open_words; ++word) {
                for (Word rest = singles[word]; (rest &= open[word]) != 0;) {
                    const std::size_t lane = word * 64 + __builtin_ctzll(rest);
                    const std::size_t offset = lane + (blocks > 1 ? lane / 32 * 32 * (height - 1) : 0);
                    const std::size_t bit = only_bit(reinterpret_cast<const Byte*>(stored) + offset, height);
                    const std::size_t option = layout.members[lane * height * 8 + bit];
                    *trail++ = layout.names[option];
                    mask(layout.rows + option * stride);
                }
            }
            return true;
        }

        static Propagated propagate(const Layout& layout, const Plane* from, Plane* to, const Plane* row,
                                    Option* trail) {
            Small node;
#pragma GCC unroll 16
            for (std::size_t at = 0; at < stride; ++at) node.bits[at] = Simd::load(from + at);
#pragma GCC unroll 16
            for (std::size_t word = 0; word < open_words; ++word) {
                node.open[word] = node.was_open[word] = words(from + lane_planes)[word];
            }
            node.mask(row);
            do {
                if (!node.survey(to)) return {wiped_out_lane, 0, 0, trail};
            } while (node.force(layout, to, trail));
#pragma GCC unroll 16
            for (std::size_t at = lane_planes; at < stride; ++at) Simd::store(to + at, node.bits[at]);
            const Word* const live = words(to + lane_planes) + open_words;
            constexpr std::size_t live_words = (stride - lane_planes) * words_per_plane - open_words;
            return choose_lane(node.sizes, blocks, count_common(live, live, live_words), trail);
        }
    };

    template <std::size_t shape>
    static Propagate pick_propagate(std::size_t blocks, std::size_t height) {
        constexpr std::size_t these_blocks = shape / max_register_height + 1;
        constexpr std::size_t this_height = shape % max_register_height + 1;
        if constexpr (!Simd::has_registers || these_blocks > max_register_planes) {
            return propagate;
        } else {
            if constexpr (these_blocks * this_height <= max_register_planes) {
                if (blocks == these_blocks && height == this_height) return Small<these_blocks, this_height>::propagate;
            }
            return pick_propagate<shape + 1>(blocks, height);
        }
    }

    static const Plane* row_of(const Layout& layout, std::size_t option, Plane* scratch) {
        if (layout.rows != nullptr) return layout.rows + option * layout.stride;
        make_row(layout, option, scratch);
        return scratch;
    }

    static void make_row(const Layout& layout, std::size_t option, Plane* row) {
        const std::size_t stride = layout.stride;
        const std::uint32_t* next = layout.masks_of.values + layout.masks_of.starts[option];
        const std::uint32_t* const last = layout.masks_of.values + layout.masks_of.starts[option + 1] - 1;
        // Three masks a pass; where they run out, the last one serves again.
        for (const Plane* first = layout.masks + *last * stride; next <= last; next += 3, first = row) {
            const Plane* const second = layout.masks + *next * stride;
            const Plane* const third = layout.masks + *(next + 1 < last ? next + 1 : last) * stride;
            const Plane* const fourth = layout.masks + *(next + 2 < last ? next + 2 : last) * stride;
            for (std::size_t at = 0; at < stride; ++at) {
                Simd::store(row + at, Simd::both(both(first + at, second + at), both(third + at, fourth + at)));
            }
            if (last - next <= 3) break;
        }
        const std::uint32_t* const end = layout.bits_of.values + layout.bits_of.starts[option + 1];
        for (const std::uint32_t* bit = layout.bits_of.values + layout.bits_of.starts[option] + 1; bit < end; ++bit) {
            reinterpret_cast<Byte*>(row)[*bit / 8] |= 1U << (*bit % 8);
        }
    }

    static void measure(const Layout& layout, const Plane* bits, std::uint32_t* sizes) {
        constexpr std::size_t planes_per_byte = 31;
        for (std::size_t block = 0; block < layout.blocks; ++block, sizes += lanes_per_block) {
            for (std::size_t lane = 0; lane < lanes_per_block; ++lane) sizes[lane] = 0;
            for (const Plane* const end = bits + layout.heights[block]; bits < end;) {
                Vector sum = Simd::fill(0);
                for (std::size_t left = planes_per_byte; left > 0 && bits < end; --left) {
                    sum = Simd::add(sum, Simd::count_bits(Simd::load(bits++)));
                }
                Plane sums;
                Simd::store(&sums, sum);
                for (std::size_t lane = 0; lane < lanes_per_block; ++lane)
                    sizes[lane] += reinterpret_cast<Byte*>(&sums)[lane];
            }
        }
    }

    static std::uint32_t count_common(const Word* left, const Word* right, std::size_t count) {
        std::uint32_t common = 0;
        for (std::size_t at = 0; at < count; ++at) common += __builtin_popcountll(left[at] & right[at]);
        return common;
    }
};

}  // namespace dlx::detail
