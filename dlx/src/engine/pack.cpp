#include "engine/pack.hpp"

#include <algorithm>

namespace dlx::detail {

Pack::Pack(const Problem& problem, const Kernel& kernel, Option* trail)
    : kernel_(kernel), tables_(problem, kernel), layout_(tables_.layout()), trail_(trail) {}

void Pack::load(const Residual& residual, std::uint32_t chosen, bool with_rows) {
    tables_.build(residual, with_rows);
    const Footprint& size = tables_.footprint();
    propagate_ =
        size.fits_registers() ? kernel_.propagate_in_registers(size.blocks(), size.tallest()) : kernel_.propagate;
    counts_ = !tables_.counted().empty();

    make_room(8);
    bits_ = stack_.data();
    level_ = levels_.data();
    tables_.write_start(bits_);
    std::ranges::copy(tables_.counted(), demand_stack_.begin());
    *level_ = {chosen, 0, no_lane, 0, no_pivot};
    moves_ = 0;
    drop({});
}

void Pack::make_room(std::size_t levels) {
    const auto grow = [](auto& stack, std::size_t size) { stack.resize(std::max(stack.size(), size)); };
    grow(stack_, levels * layout_.stride);
    grow(levels_, levels);
    grow(demand_stack_, levels * tables_.counted().size());
    last_level_ = &levels_[levels - 1];
}

void Pack::deepen_stack() {
    const std::size_t depth = level_ - levels_.data();
    make_room(2 * depth);
    bits_ = stack_.data() + depth * layout_.stride;
    level_ = levels_.data() + depth;
}

void Pack::descend() {
    if (level_ == last_level_) deepen_stack();
    const std::span<Demand> before = demands();
    std::ranges::copy(before, before.data() + before.size());
    bits_ = std::copy_n(bits_, layout_.stride, bits_ + layout_.stride) - layout_.stride;
    level_[1] = level_[0];
    ++level_;
}

bool Pack::drop(std::span<const Option> options) {
    for (const Option option : options) {
        if (is_live(option)) tables_.flip_option(tables_.local(option), bits_);
    }
    const std::uint32_t accounted = level_->chosen;
    return mask(bits_) && (!counts_ || propagate_counted(accounted));
}

// Masks this level's bits and makes the forced moves of the exact items.
bool Pack::mask(const Plane* row) {
    Option* const trail = trail_ + level_->chosen;
    const Propagated after = propagate_(layout_, bits_, bits_, row, trail);
    moves_ += after.trail_end - trail;
    level_->chosen = static_cast<std::uint32_t>(after.trail_end - trail_);
    level_->live_count = after.live_count;
    level_->lane = after.lane;
    level_->size = after.size;
    return after.lane != wiped_out_lane || fail(lane_in_mask);
}

bool Pack::finish_counted_take() {
    const std::span<Demand> now = demands();
    std::copy_n(now.data() - now.size(), now.size(), now.data());
    if (propagate_counted(level_[-1].chosen)) return true;
    undo();
    return false;
}

// Charges the options chosen since `accounted` to their counted items. The kernel knows nothing of those, so it may
// have overfilled one.
bool Pack::account(std::uint32_t& accounted) {
    const std::span<Demand> now = demands();
    for (; accounted < level_->chosen; ++accounted) {
        for (const std::uint32_t counted : tables_.counted_items(tables_.local(trail_[accounted]))) {
            Demand& demand = now[counted];
            if (demand.room == 0) return fail(counted);
            demand.need -= demand.need > 0 ? 1 : 0;
            if (--demand.room == 0 && !mask(tables_.counted_mask(counted))) return false;
        }
    }
    return true;
}

// Makes the forced moves of the counted items, and picks one to branch on if it is tighter than every exact item.
bool Pack::propagate_counted(std::uint32_t accounted) {
    const std::span<Demand> now = demands();
    while (account(accounted)) {
        std::uint32_t least_slack = level_->lane == no_lane ? ~0U : level_->size - 1;
        const Word* tightest = level_->lane == no_lane ? live_words().data() : nullptr;
        for (std::size_t counted = 0; counted < now.size(); ++counted) {
            if (now[counted].need == 0) continue;
            const std::uint32_t size = counted_size(counted);
            if (size < now[counted].need) return fail(static_cast<std::uint32_t>(counted));
            if (size - now[counted].need >= least_slack) continue;
            least_slack = size - now[counted].need;
            tightest = tables_.column(counted);
        }
        level_->pivot = tightest == nullptr ? no_pivot : first_live(tightest);
        if (least_slack > 0) return true;
        ++moves_;
        trail_[level_->chosen++] = layout_.names[level_->pivot];
        if (!mask(tables_.row(level_->pivot))) return false;
    }
    return false;
}

std::span<Demand> Pack::demands() const {
    const std::size_t count = tables_.counted().size();
    return {demand_stack_.data() + (level_ - levels_.data()) * count, count};
}

std::uint32_t Pack::counted_size(std::size_t counted) const {
    return kernel_.count_common(live_words().data(), tables_.column(counted), live_words().size());
}

std::uint32_t Pack::first_live(const Word* among) const {
    const std::span<const Word> live = live_words();
    for (std::size_t at = 0; at < live.size(); ++at) {
        if (const Word both = live[at] & among[at]; both != 0) return at * 64 + std::countr_zero(both);
    }
    return no_pivot;
}

void Pack::offer(Item item, std::vector<Step>& steps) const {
    const std::uint32_t place = tables_.place(item);
    if (place < tables_.exact().size()) return offer_lane(place, steps);
    offer_both_ways(layout_.names[first_live(tables_.column(place - tables_.exact().size()))], steps);
}

void Pack::describe(Residual& residual) const {
    for_each_bit(open_words(), [&](std::uint32_t lane) { residual.items.push_back({tables_.exact()[lane], 1, 1}); });
    const std::span<const Demand> now = demands();
    for (std::size_t counted = 0; counted < now.size(); ++counted) {
        if (now[counted].need > 0 || counted_size(counted) > 0) residual.items.push_back(now[counted]);
    }
    for_each_bit(live_words(), [&](std::uint32_t option) { residual.options.push_back(layout_.names[option]); });
}

Item Pack::wiped_out() const {
    if (culprit_ < tables_.counted().size()) return tables_.counted()[culprit_].item;
    const Plane* const failed = bits_ + layout_.stride;
    const std::uint32_t* const sizes = lane_sizes(failed);
    std::uint32_t empty = 0;
    for_each_bit(tables_.open_words(culprit_ == lane_in_take ? bits_ : failed),
                 [&](std::uint32_t lane) { empty = sizes[lane] == 0 ? lane : empty; });
    return tables_.exact()[empty];
}

const std::uint32_t* Pack::lane_sizes(const Plane* bits) const {
    kernel_.measure(layout_, bits, sizes_.reserve(layout_.blocks * lanes_per_block));
    return sizes_.data();
}

std::size_t Pack::smallest_lane() const {
    const std::uint32_t* const sizes = lane_sizes(bits_);
    std::size_t best = level_->lane;
    for_each_bit(open_words(), [&](std::uint32_t lane) { best = sizes[lane] < sizes[best] ? lane : best; });
    return best;
}

Footprint Pack::footprint() const {
    const std::uint32_t* const sizes = lane_sizes(bits_);
    Footprint footprint(live_count());
    for_each_bit(open_words(), [&](std::uint32_t lane) { footprint.add_exact(sizes[lane]); });
    const std::span<const Demand> now = demands();
    for (std::size_t counted = 0; counted < now.size(); ++counted) {
        if (now[counted].room == 0) continue;
        now[counted].exact() ? footprint.add_exact(counted_size(counted)) : footprint.add_counted();
    }
    return footprint;
}

}  // namespace dlx::detail
