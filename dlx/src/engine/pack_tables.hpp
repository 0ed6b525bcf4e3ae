#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dlx/problem.hpp"
#include "engine/bit_words.hpp"
#include "engine/buffer.hpp"
#include "engine/footprint.hpp"
#include "engine/kernel.hpp"
#include "engine/residual.hpp"

namespace dlx::detail {

/// The fixed part of a `Pack`: a residual problem renumbered from 0, with a row of bits for each option.
///
/// A node's bits are, in this order:
///  - a *lane* for each exact item, with one bit for each of its own options. Lanes are cut into bytes and stored
///    32 abreast, so one vector instruction counts eight options of 32 items;
///  - a bit for each lane that is still open;
///  - a bit for each live option. *Counted* items, those with other multiplicities, are columns over these bits.
///
/// Secondary items and colours take no bits: they only shape the rows.
class PackTables {
public:
    PackTables(const Problem& problem, const Kernel& kernel);

    void build(const Residual& residual);

    [[nodiscard]] Layout layout();
    [[nodiscard]] const Footprint& footprint() const { return footprint_; }
    [[nodiscard]] std::span<const Item> exact() const { return exact_; }
    [[nodiscard]] std::span<const Demand> counted() const { return counted_; }

    [[nodiscard]] bool holds(Option option) const {
        return local(option) < names_.size() && names_[local(option)] == option;
    }
    [[nodiscard]] std::uint32_t local(Option option) const { return local_[index(option)]; }
    /// An item's number here: exact items come first, then counted ones, then secondary ones.
    [[nodiscard]] std::uint32_t place(Item item) const { return place_[index(item)]; }

    /// The bits that survive taking an option, those that survive filling a counted item, and all bits.
    [[nodiscard]] Plane* row(std::size_t option) const { return rows_.data() + option * stride_; }
    [[nodiscard]] Plane* closing_row(std::size_t counted) const { return row(names_.size() + counted); }
    [[nodiscard]] Plane* everything() const { return closing_row(counted_.size()); }

    [[nodiscard]] const Word* column(std::size_t counted) const { return columns_.data() + counted * live_words_; }
    [[nodiscard]] std::span<const std::uint32_t> counted_items(std::uint32_t option) const {
        return {counted_items_.data() + counted_starts_[option], counted_items_.data() + counted_starts_[option + 1]};
    }
    [[nodiscard]] std::span<const Word> open_words(const Plane* bits) const {
        return {words(bits) + lane_planes_ * words_per_plane, words_for(exact_.size())};
    }
    [[nodiscard]] std::span<const Word> live_words(const Plane* bits) const {
        return {words(bits) + live_start_, live_words_};
    }

    /// Flips every bit that stands for an option.
    void flip_option(std::uint32_t option, Plane* bits) const {
        auto* const bytes = reinterpret_cast<unsigned char*>(bits);
        const std::uint32_t* const end = option_bits_.data() + bit_starts_[option + 1];
        for (const std::uint32_t* bit = option_bits_.data() + bit_starts_[option]; bit != end; ++bit) {
            bytes[*bit / 8] ^= 1U << (*bit % 8);
        }
    }

private:
    static const Word* words(const Plane* bits) { return reinterpret_cast<const Word*>(bits); }

    void number_items(const Residual& residual);
    void lay_out_lanes();
    void list_members();
    void fill_rows();
    void exclude_by_colour(std::size_t item, Plane* mask);
    [[nodiscard]] std::span<const std::uint32_t> members(std::size_t item) const {
        return {members_.data() + member_starts_[item], members_.data() + member_starts_[item + 1]};
    }

    const Problem& problem_;
    const Kernel& kernel_;
    std::vector<std::uint32_t> local_;  // By the problem's option; stale for those not held.
    std::vector<std::uint32_t> place_;  // By the problem's item.
    std::vector<Item> placed_;          // By place.

    std::vector<Option> names_;
    std::vector<Item> exact_;
    std::vector<Demand> counted_;
    Footprint footprint_{0};

    std::vector<std::uint32_t> sizes_;  // By place.
    std::vector<std::uint32_t> member_starts_;
    std::vector<std::uint32_t> members_;
    std::vector<Colour> member_colours_;
    std::vector<std::uint32_t> bit_starts_;
    std::vector<std::uint32_t> option_bits_;
    std::vector<std::uint32_t> counted_starts_;
    std::vector<std::uint32_t> counted_items_;
    std::vector<Word> columns_;
    std::vector<std::uint64_t> by_colour_;
    std::vector<std::uint32_t> group_;

    std::vector<std::uint32_t> heights_;
    std::vector<Lane> lanes_;
    Buffer<Plane> rows_;
    Buffer<Plane> lane_sizes_;
    std::uint32_t lane_planes_ = 0;
    std::uint32_t stride_ = 0;
    std::size_t live_start_ = 0;
    std::size_t live_words_ = 0;
};

}  // namespace dlx::detail
