#include "engine/pack_tables.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "common/hash.hpp"

namespace dlx::detail {
namespace {

constexpr std::uint32_t unplaced = ~0U;

std::span<Word> words_of(Plane* planes, std::size_t count) {
    return {reinterpret_cast<Word*>(planes), count * words_per_plane};
}

}  // namespace

PackTables::PackTables(const Problem& problem, const Kernel& kernel)
    : problem_(problem), kernel_(kernel), local_(problem.option_count()), place_(problem.item_count(), unplaced) {}

void PackTables::build(const Residual& residual, bool with_rows) {
    names_ = residual.options;
    const std::size_t uses = number_items(residual);
    lay_out_lanes();
    list_options(uses);
    make_masks();
    layout_.names = names_.data();
    layout_.scratch = scratch_.reserve(3 * layout_.stride);
    layout_.rows = nullptr;
    if (!with_rows && !footprint_.fits_registers()) return;
    Plane* const rows = rows_.reserve(names_.size() * layout_.stride);
    for (std::size_t option = 0; option < names_.size(); ++option) {
        kernel_.make_row(layout_, option, rows + option * layout_.stride);
    }
    layout_.rows = rows;
}

// Gives each item its place and size, and returns the number of uses.
std::size_t PackTables::number_items(const Residual& residual) {
    for (const Item item : placed_) place_[index(item)] = unplaced;
    exact_.clear();
    counted_.clear();
    for (const Demand& demand : residual.items) {
        demand.exact() ? exact_.push_back(demand.item) : counted_.push_back(demand);
    }
    placed_ = exact_;
    for (const Demand& demand : counted_) placed_.push_back(demand.item);
    for (std::uint32_t at = 0; at < placed_.size(); ++at) place_[index(placed_[at])] = at;

    sizes_.assign(placed_.size(), 0);
    std::size_t uses = 0;
    std::size_t coloured = 0;
    for (const Option option : names_) {
        uses += problem_.uses(option).size();
        for (const Use use : problem_.uses(option)) {
            std::uint32_t& place = place_[index(use.item)];
            if (place == unplaced) {
                if (problem_.is_primary(use.item)) continue;
                place = static_cast<std::uint32_t>(placed_.size());
                placed_.push_back(use.item);
                sizes_.push_back(0);
            }
            ++sizes_[place];
            coloured += use.colour != Colour::none ? 1 : 0;
        }
    }
    colour_slots_.assign(coloured > 0 ? std::bit_ceil(2 * coloured) : 0, 0);
    return uses;
}

void PackTables::lay_out_lanes() {
    footprint_ = Footprint(names_.size());
    for (std::size_t lane = 0; lane < exact_.size(); ++lane) footprint_.add_exact(sizes_[lane]);
    for (std::size_t left = counted_.size(); left > 0; --left) footprint_.add_counted();

    heights_.clear();
    lanes_.clear();
    const bool even = footprint_.fits_registers();
    std::uint32_t planes = 0;
    std::uint32_t members = 0;
    for (std::size_t first = 0; first < exact_.size(); first += lanes_per_block) {
        const auto block = std::span(sizes_).subspan(first, std::min(lanes_per_block, exact_.size() - first));
        const auto height = static_cast<std::uint32_t>(even ? footprint_.tallest() : (std::ranges::max(block) + 7) / 8);
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            lanes_.push_back({static_cast<std::uint32_t>(planes * lanes_per_block + lane), height, members});
            members += even ? 8 * height : block[lane];
        }
        heights_.push_back(height);
        planes += height;
    }
    layout_.heights = heights_.data();
    layout_.lanes = lanes_.data();
    layout_.members = members_.reserve(members);
    layout_.blocks = static_cast<std::uint32_t>(heights_.size());
    layout_.lane_planes = planes;
    layout_.stride = static_cast<std::uint32_t>(footprint_.planes());
    layout_.live_start = static_cast<std::uint32_t>(planes * words_per_plane + words_for(exact_.size()));
    layout_.live_words = static_cast<std::uint32_t>(words_for(names_.size()));
}

// Lists each option's bits, masks and counted items.
void PackTables::list_options(std::size_t uses) {
    for (OptionLists* lists : {&bits_of_, &masks_of_, &counted_of_}) lists->reset(names_.size(), uses + names_.size());
    columns_.assign(counted_.size() * layout_.live_words, 0);
    extra_masks_.clear();
    std::ranges::fill(sizes_, 0);

    const std::size_t lanes = exact_.size();
    const std::size_t primaries = lanes + counted_.size();
    for (std::uint32_t option = 0; option < names_.size(); ++option) {
        local_[index(names_[option])] = option;
        bits_of_.add(layout_.live_start * 64 + option);
        bool in_a_lane = false;
        for (const Use use : problem_.uses(names_[option])) {
            const std::uint32_t item = place(use.item);
            if (item < lanes) {
                const std::uint32_t rank = sizes_[item]++;
                members_.data()[lanes_[item].first_member + rank] = option;
                bits_of_.add((lanes_[item].offset + rank / 8 * lanes_per_block) * 8 + rank % 8);
                masks_of_.add(item);
                in_a_lane = true;
            } else if (item < primaries) {
                counted_of_.add(item - lanes);
                flip_bit(columns_.data() + (item - lanes) * layout_.live_words, option);
            } else if (item != unplaced) {
                masks_of_.add(use.colour == Colour::none ? item : colour_mask(item, use.colour));
            }
        }
        if (!in_a_lane) {
            masks_of_.add(placed_.size() + extra_masks_.size());
            extra_masks_.push_back({unplaced, Colour::none});
        }
        for (OptionLists* lists : {&bits_of_, &masks_of_, &counted_of_}) lists->end_option();
    }
    layout_.bits_of = bits_of_.lists();
    layout_.masks_of = masks_of_.lists();
}

std::size_t PackTables::colour_mask(std::uint32_t place, Colour colour) {
    const std::uint64_t pair = std::uint64_t{place} << 32 | static_cast<std::uint32_t>(colour);
    for (std::size_t at = pair * golden_stride >> 36;; ++at) {
        std::uint32_t& slot = colour_slots_[at & (colour_slots_.size() - 1)];
        if (slot == 0) {
            extra_masks_.push_back({place, colour});
            slot = static_cast<std::uint32_t>(extra_masks_.size());
        }
        const ExtraMask& extra = extra_masks_[slot - 1];
        if (extra.place == place && extra.colour == colour) return placed_.size() + slot - 1;
    }
}

void PackTables::make_masks() {
    const std::size_t stride = layout_.stride;
    const std::size_t planes = (placed_.size() + extra_masks_.size()) * stride;
    layout_.masks = masks_.reserve(planes);
    std::memset(masks_.data(), 0xFF, planes * sizeof(Plane));
    for (std::uint32_t option = 0; option < names_.size(); ++option) {
        for (const std::uint32_t number : masks_of_[option]) flip_option(option, mask(number));
        for (const std::uint32_t counted : counted_of_[option]) flip_option(option, mask(exact_.size() + counted));
    }
    for (std::size_t lane = 0; lane < exact_.size(); ++lane) {
        flip_bit(reinterpret_cast<Word*>(mask(lane) + layout_.lane_planes), lane);
    }

    // So far a colour's mask lacks the options of that colour. It must lack all of its item's other options instead.
    const auto for_each_colour = [&](auto update) {
        for (std::size_t extra = 0; extra < extra_masks_.size(); ++extra) {
            if (extra_masks_[extra].place == unplaced) continue;
            const std::span<Word> item = words_of(mask(extra_masks_[extra].place), stride);
            const std::span<Word> colour = words_of(mask(placed_.size() + extra), stride);
            for (std::size_t at = 0; at < item.size(); ++at) update(item[at], colour[at]);
        }
    };
    for_each_colour([](Word& item, Word colour) { item &= colour; });
    for_each_colour([](Word item, Word& colour) { colour = item | ~colour; });
}

void PackTables::write_start(Plane* bits) const {
    std::fill_n(bits, layout_.stride, Plane{});
    for (std::uint32_t option = 0; option < names_.size(); ++option) flip_option(option, bits);
    for (std::size_t lane = 0; lane < exact_.size(); ++lane) {
        flip_bit(reinterpret_cast<Word*>(bits + layout_.lane_planes), lane);
    }
}

}  // namespace dlx::detail
