#pragma once

#include "engine/kernel.hpp"

namespace dlx::detail {

/// The kernel, written once over `Simd`, which supplies a vector of 32 bytes. Each `Simd` is local to one file, and so
/// are these functions.
template <class Simd>
class Loops {
public:
    static constexpr Kernel kernel(const char* name) { return {name, settle, count_common, clear_in_rows}; }

private:
    using Vector = typename Simd::Vector;
    using Mask [[gnu::may_alias]] = std::uint32_t;

    struct Survey {
        std::uint32_t starved = 0;
        std::uint32_t forced = 0;
        Vector least_less_one = Simd::fill(255);  // A closed lane has size 0, which wraps round and never wins.
    };

    // Masks the state and measures every lane, without a branch that depends on the bits.
    [[gnu::always_inline]] static Survey survey(const Layout& layout, const Plane* from, Plane* to, const Plane* row,
                                                std::uint32_t* singles) {
        for (std::size_t at = layout.lane_planes; at < layout.stride; ++at) {
            Simd::store(to + at, Simd::both(Simd::load(from + at), Simd::load(row + at)));
        }
        const auto* const open = reinterpret_cast<const Mask*>(to + layout.lane_planes);
        Survey found;
        for (std::size_t block = 0, at = 0; block < layout.blocks; ++block) {
            const std::size_t end = at + layout.heights[block];
            Vector sizes = Simd::fill(0);
            do {
                const Vector bits = Simd::both(Simd::load(from + at), Simd::load(row + at));
                Simd::store(to + at, bits);
                sizes = Simd::add_saturated(sizes, Simd::count_bits(bits));
            } while (++at < end);
            Simd::store(layout.sizes + block, sizes);
            found.starved |= Simd::where_equal(sizes, 0) & open[block];
            found.forced |= singles[block] = Simd::where_equal(sizes, 1);
            found.least_less_one = Simd::least(found.least_less_one, Simd::decrement(sizes));
        }
        singles[layout.blocks] = 0;
        return found;
    }

    // The position of a lane's only bit, or -1 if it has lost that too.
    [[gnu::always_inline]] static int only_bit(const Plane* state, const Lane& lane) {
        const auto* const bytes = reinterpret_cast<const unsigned char*>(state) + lane.offset;
        unsigned bits = bytes[0];
        int base = 0;
        for (std::size_t plane = 1; plane < lane.height; ++plane) {
            const unsigned more = bytes[plane * lanes_per_block];
            base |= -static_cast<int>(more != 0) & static_cast<int>(plane * 8);
            bits |= more;
        }
        return bits == 0 ? -1 : base + __builtin_ctz(bits);
    }

    // Takes the only option of each lane in `singles`. False if one of them rules out another.
    [[gnu::always_inline]] static bool force(const Layout& layout, Plane* state, const std::uint32_t* singles,
                                             Option*& trail) {
        const auto* const open = reinterpret_cast<const std::uint64_t*>(state + layout.lane_planes);
        for (std::size_t word = 0; 2 * word < layout.blocks; ++word) {
            std::uint64_t rest = singles[2 * word] | std::uint64_t{singles[2 * word + 1]} << 32;
            while ((rest &= open[word]) != 0) {
                const Lane& lane = layout.lanes[word * 64 + __builtin_ctzll(rest)];
                const int bit = only_bit(state, lane);
                if (bit < 0) return false;
                const std::size_t option = layout.members[lane.first_member + bit];
                *trail++ = layout.names[option];
                const Plane* const row = layout.rows + option * layout.stride;
                for (std::size_t at = 0; at < layout.stride; ++at) {
                    Simd::store(state + at, Simd::both(Simd::load(state + at), Simd::load(row + at)));
                }
            }
        }
        return true;
    }

    [[gnu::always_inline]] static std::int32_t first_smallest(const Layout& layout, Vector least_less_one) {
        const std::uint8_t smallest = Simd::least_byte(least_less_one) + 1;
        if (smallest == 0) return no_lane;
        for (std::size_t block = 0;; ++block) {
            const std::uint32_t lanes = Simd::where_equal(Simd::load(layout.sizes + block), smallest);
            if (lanes != 0) return static_cast<std::int32_t>(block * lanes_per_block) + __builtin_ctz(lanes);
        }
    }

    static Settled settle(const Layout& shared, const Plane* from, Plane* to, const Plane* row, Option* trail) {
        const Layout layout = shared;  // A copy, which the vector stores cannot alias.
        std::uint32_t singles[max_blocks + 1];
        for (;; from = row = to) {
            const Survey found = survey(layout, from, to, row, singles);
            if (found.starved != 0) return {starved_lane, 0, trail};
            if (found.forced == 0) {
                const auto* const live = reinterpret_cast<const std::uint64_t*>(to) + layout.live_start;
                return {first_smallest(layout, found.least_less_one), count_common(live, live, layout.live_words),
                        trail};
            }
            if (!force(layout, to, singles, trail)) return {starved_lane, 0, trail};
        }
    }

    static std::uint32_t count_common(const std::uint64_t* left, const std::uint64_t* right, std::size_t words) {
        std::uint32_t count = 0;
        for (std::size_t at = 0; at < words; ++at) count += __builtin_popcountll(left[at] & right[at]);
        return count;
    }

    static void clear_in_rows(Plane* rows, std::size_t stride, const std::uint32_t* list, std::size_t count,
                              const Plane* mask) {
        for (std::size_t next = 0; next < count; ++next) {
            Plane* const row = rows + list[next] * stride;
            for (std::size_t at = 0; at < stride; ++at) {
                Simd::store(row + at, Simd::without(Simd::load(row + at), Simd::load(mask + at)));
            }
        }
    }
};

}  // namespace dlx::detail
