#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dlx/problem.hpp"
#include "engine/bit_words.hpp"
#include "engine/footprint.hpp"
#include "engine/kernel.hpp"
#include "engine/pack_tables.hpp"
#include "engine/residual.hpp"
#include "engine/step.hpp"

namespace dlx::detail {

/// The bit-parallel engine: a small residual problem in which a node is a short string of bits, and taking an option
/// is masking them with that option's row. Each level has its own copy, so nothing is undone.
///
/// `State` documents the operations that both engines share, and `PackTables` the bits.
class Pack {
public:
    Pack(const Problem& problem, const Kernel& kernel, Option* trail);

    /// Starts afresh from a residual that has no forced move, with `chosen` options already on the trail.
    void load(const Residual& residual, std::uint32_t chosen, bool with_rows);

    bool take(Option option) {
        if (level_ == last_level_) deepen_stack();
        Option* const trail = trail_ + level_->chosen;
        *trail = option;
        Plane* const next = bits_ + layout_.stride;
        const Propagated after = propagate_(layout_, bits_, next, tables_.row(tables_.local(option)), trail + 1);
        moves_ += after.trail_end - trail;
        if (after.lane == wiped_out_lane) return fail(lane_in_take);
        bits_ = next;
        *++level_ = {static_cast<std::uint32_t>(after.trail_end - trail_), after.live_count, after.lane, after.size,
                     no_pivot};
        return !counts_ || finish_counted_take();
    }
    void descend();
    bool drop(std::span<const Option> options);
    [[nodiscard]] Item wiped_out() const;
    void undo() {
        --level_;
        bits_ -= layout_.stride;
    }

    [[nodiscard]] bool at_top() const { return level_ == levels_.data(); }
    [[nodiscard]] bool solved() const { return level_->lane == no_lane && level_->pivot == no_pivot; }
    void offer(std::vector<Step>& steps) const {
        if (level_->pivot != no_pivot) return offer_both_ways(layout_.names[level_->pivot], steps);
        offer_lane(level_->size < saturated ? level_->lane : smallest_lane(), steps);
    }
    void offer(Item item, std::vector<Step>& steps) const;
    template <class Visit>
    void for_each_open_item(Visit visit) const {
        const std::uint32_t* const sizes = lane_sizes(bits_);
        for_each_bit(open_words(), [&](std::uint32_t lane) { visit(tables_.exact()[lane], sizes[lane]); });
        const std::span<const Demand> now = demands();
        for (std::size_t counted = 0; counted < now.size(); ++counted) {
            if (now[counted].need > 0) visit(now[counted].item, counted_size(counted) + 1 - now[counted].need);
        }
    }

    [[nodiscard]] std::uint32_t chosen_count() const { return level_->chosen; }
    [[nodiscard]] std::uint64_t moves() const { return moves_; }
    [[nodiscard]] bool is_live(Option option) const {
        return tables_.holds(option) && test_bit(live_words().data(), tables_.local(option));
    }
    [[nodiscard]] std::size_t live_count() const { return level_->live_count; }
    [[nodiscard]] std::size_t open_count() const {
        return kernel_.count_common(open_words().data(), open_words().data(), open_words().size());
    }
    void describe(Residual& residual) const;
    [[nodiscard]] Footprint footprint() const;

private:
    static constexpr std::uint32_t no_pivot = ~0U;
    /// The kernel does not say which lane failed, since few searches ask. Its bits stay just below the current level.
    static constexpr std::uint32_t lane_in_take = ~0U, lane_in_mask = ~1U;

    struct Level {
        std::uint32_t chosen;
        std::uint32_t live_count;
        std::int16_t lane;  // The exact item to branch on...
        std::uint16_t size;
        std::uint32_t pivot;  // ...unless it is better to try this option both ways.
    };

    void offer_lane(std::size_t number, std::vector<Step>& steps) const {
        const Lane& lane = layout_.lanes[number];
        const auto* const bytes = reinterpret_cast<const unsigned char*>(bits_) + lane.offset;
        for (std::uint32_t base = 0; base < lane.height; base += 8) {
            Word bits = 0;
            for (std::uint32_t plane = std::min(base + 8, lane.height); plane > base; --plane) {
                bits = bits << 8 | bytes[(plane - 1) * lanes_per_block];
            }
            const std::uint32_t* const members = layout_.members + lane.first_member + base * 8;
            for (; bits != 0; bits &= bits - 1) {
                steps.push_back(Step::take(layout_.names[members[std::countr_zero(bits)]]));
            }
        }
    }

    bool fail(std::uint32_t culprit) {
        culprit_ = culprit;
        return false;
    }

    [[nodiscard]] const std::uint32_t* lane_sizes(const Plane* bits) const;
    [[nodiscard]] std::size_t smallest_lane() const;
    void make_room(std::size_t levels);
    void deepen_stack();
    bool mask(const Plane* row);
    bool finish_counted_take();
    bool propagate_counted(std::uint32_t accounted);
    bool account(std::uint32_t& accounted);
    [[nodiscard]] std::uint32_t counted_size(std::size_t counted) const;
    [[nodiscard]] std::uint32_t first_live(const Word* among) const;
    [[nodiscard]] std::span<Demand> demands() const;
    [[nodiscard]] std::span<const Word> open_words() const { return tables_.open_words(bits_); }
    [[nodiscard]] std::span<const Word> live_words() const { return tables_.live_words(bits_); }

    const Kernel& kernel_;
    PackTables tables_;
    const Layout& layout_;
    Propagate propagate_ = nullptr;
    bool counts_ = false;  // Whether any item is held other than exactly once.

    mutable Buffer<std::uint32_t> sizes_;
    std::vector<Plane> stack_;
    std::vector<Level> levels_;
    mutable std::vector<Demand> demand_stack_;  // By level, then by counted item.
    Plane* bits_ = nullptr;
    Level* level_ = nullptr;
    Level* last_level_ = nullptr;
    Option* trail_;
    std::uint64_t moves_ = 0;
    std::uint32_t culprit_ = 0;  // Of the latest dead end: a counted item, or some lane.
};

}  // namespace dlx::detail
