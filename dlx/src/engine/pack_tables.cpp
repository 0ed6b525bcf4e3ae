#include "engine/pack_tables.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace dlx::detail {
namespace {

constexpr std::uint32_t unplaced = ~0U;

}  // namespace

PackTables::PackTables(const Problem& problem, const Kernel& kernel)
    : problem_(problem), kernel_(kernel), local_(problem.option_count()), place_(problem.item_count(), unplaced) {}

void PackTables::build(const Residual& residual) {
    names_ = residual.options;
    number_items(residual);
    lay_out_lanes();
    list_members();
    fill_rows();
}

void PackTables::number_items(const Residual& residual) {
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
    for (const Option option : names_) {
        for (const Use use : problem_.uses(option)) {
            std::uint32_t& place = place_[index(use.item)];
            if (place == unplaced) {
                if (problem_.is_primary(use.item)) continue;
                place = static_cast<std::uint32_t>(placed_.size());
                placed_.push_back(use.item);
                sizes_.push_back(0);
            }
            ++sizes_[place];
        }
    }
    member_starts_.assign(placed_.size() + 1, 0);
    std::partial_sum(sizes_.begin(), sizes_.end(), member_starts_.begin() + 1);
}

void PackTables::lay_out_lanes() {
    footprint_ = Footprint(names_.size());
    heights_.clear();
    lanes_.clear();
    lane_planes_ = 0;
    for (std::size_t first = 0; first < exact_.size(); first += lanes_per_block) {
        const auto block = std::span(sizes_).subspan(first, std::min(lanes_per_block, exact_.size() - first));
        const std::uint32_t height = (std::ranges::max(block) + 7) / 8;
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            const auto offset = static_cast<std::uint32_t>(lane_planes_ * lanes_per_block + lane);
            lanes_.push_back({offset, height, member_starts_[first + lane]});
            footprint_.add_exact(block[lane]);
        }
        heights_.push_back(height);
        lane_planes_ += height;
    }
    for (const Demand& demand : counted_) footprint_.add_counted(sizes_[place(demand.item)]);
    stride_ = static_cast<std::uint32_t>(footprint_.planes());
    live_start_ = lane_planes_ * words_per_plane + words_for(exact_.size());
    live_words_ = words_for(names_.size());
}

void PackTables::list_members() {
    members_.resize(member_starts_.back());
    member_colours_.resize(members_.size());
    option_bits_.resize(member_starts_[exact_.size()] + names_.size());
    bit_starts_.resize(names_.size() + 1);
    counted_starts_.resize(names_.size() + 1);
    counted_items_.clear();
    columns_.assign(counted_.size() * live_words_, 0);
    std::ranges::fill(sizes_, 0);

    std::uint32_t* bit = option_bits_.data();
    for (std::uint32_t option = 0; option < names_.size(); ++option) {
        local_[index(names_[option])] = option;
        *bit++ = static_cast<std::uint32_t>(live_start_ * 64 + option);
        for (const Use use : problem_.uses(names_[option])) {
            const std::uint32_t item = place(use.item);
            if (item == unplaced) continue;
            const std::uint32_t rank = sizes_[item]++;
            members_[member_starts_[item] + rank] = option;
            if (item < exact_.size()) {
                *bit++ = (lanes_[item].offset + rank / 8 * lanes_per_block) * 8 + rank % 8;
            } else if (const std::size_t counted = item - exact_.size(); counted < counted_.size()) {
                counted_items_.push_back(static_cast<std::uint32_t>(counted));
                flip_bit(columns_.data() + counted * live_words_, option);
            } else {
                member_colours_[member_starts_[item] + rank] = use.colour;
            }
        }
        bit_starts_[option + 1] = static_cast<std::uint32_t>(bit - option_bits_.data());
        counted_starts_[option + 1] = static_cast<std::uint32_t>(counted_items_.size());
    }
}

void PackTables::fill_rows() {
    rows_.reserve((names_.size() + counted_.size() + 2) * stride_);
    Plane* const all = everything();
    Plane* const mask = all + stride_;
    std::memset(rows_.data(), 0xFF, (all - rows_.data()) * sizeof(Plane));
    std::fill_n(all, stride_, Plane{});
    for (std::uint32_t option = 0; option < names_.size(); ++option) {
        flip_option(option, all);
        // An exact item would rule the option itself out, but it may have none.
        if (!counted_.empty()) flip_option(option, row(option));
    }

    for (std::size_t item = 0; item < placed_.size(); ++item) {
        std::fill_n(mask, stride_, Plane{});
        for (const std::uint32_t option : members(item)) flip_option(option, mask);
        if (item < exact_.size()) {
            flip_bit(reinterpret_cast<Word*>(mask + lane_planes_), item);
            flip_bit(reinterpret_cast<Word*>(all + lane_planes_), item);
            kernel_.clear_in_rows(rows_.data(), stride_, members(item).data(), members(item).size(), mask);
        } else if (const std::size_t counted = item - exact_.size(); counted < counted_.size()) {
            const auto closing = static_cast<std::uint32_t>(names_.size() + counted);
            kernel_.clear_in_rows(rows_.data(), stride_, &closing, 1, mask);
        } else if (members(item).size() > 1) {
            exclude_by_colour(item, mask);
        }
    }
}

// Makes each option of a secondary item rule out those of `mask` that do not give it the same colour.
void PackTables::exclude_by_colour(std::size_t item, Plane* mask) {
    by_colour_.clear();
    for (std::uint32_t at = member_starts_[item]; at < member_starts_[item + 1]; ++at) {
        by_colour_.push_back(static_cast<std::uint64_t>(member_colours_[at]) << 32 | members_[at]);
    }
    if (!std::ranges::is_sorted(by_colour_)) std::ranges::sort(by_colour_);
    for (auto next = by_colour_.begin(); next != by_colour_.end();) {
        const std::uint64_t colour = *next >> 32;
        group_.clear();
        while (next != by_colour_.end() && *next >> 32 == colour) group_.push_back(static_cast<std::uint32_t>(*next++));
        const auto friends = std::span(group_).first(static_cast<Colour>(colour) == Colour::none ? 0 : group_.size());
        for (const std::uint32_t option : friends) flip_option(option, mask);
        kernel_.clear_in_rows(rows_.data(), stride_, group_.data(), group_.size(), mask);
        for (const std::uint32_t option : friends) flip_option(option, mask);
    }
}

Layout PackTables::layout() {
    return {.rows = rows_.data(),
            .heights = heights_.data(),
            .lanes = lanes_.data(),
            .members = members_.data(),
            .names = names_.data(),
            .sizes = lane_sizes_.reserve(heights_.size()),
            .blocks = static_cast<std::uint32_t>(heights_.size()),
            .lane_planes = lane_planes_,
            .stride = stride_,
            .live_start = static_cast<std::uint32_t>(live_start_),
            .live_words = static_cast<std::uint32_t>(live_words_)};
}

}  // namespace dlx::detail
