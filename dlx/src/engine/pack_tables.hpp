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

/// The fixed part of a `Pack`: a residual problem renumbered from 0, as masks over a node's bits.
///
/// A node's bits are, in this order:
///  - a *lane* for each exact item, with one bit for each of its own options. Lanes are cut into bytes and stored
///    32 abreast, so one vector instruction counts eight options of 32 items;
///  - a bit for each lane that is still open;
///  - a bit for each live option. *Counted* items, those with other multiplicities, are columns over these bits.
///
/// A *mask* holds the bits that survive filling an item, or giving it a colour. An option's *row* is its masks
/// combined, with its own bits in the lanes put back. Secondary items and colours thus take no bits of their own.
class PackTables {
public:
    PackTables(const Problem& problem, const Kernel& kernel);

    /// Rows make each move cheaper, but take most of the time and memory of a pack. One that fits the registers
    /// always has them.
    void build(const Residual& residual, bool with_rows);

    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] const Footprint& footprint() const { return footprint_; }
    [[nodiscard]] std::span<const Item> exact() const { return exact_; }
    [[nodiscard]] std::span<const Demand> counted() const { return counted_; }

    [[nodiscard]] bool holds(Option option) const {
        return local(option) < names_.size() && names_[local(option)] == option;
    }
    [[nodiscard]] std::uint32_t local(Option option) const { return local_[index(option)]; }
    /// An item's number here: exact items come first, then counted ones, then secondary ones.
    [[nodiscard]] std::uint32_t place(Item item) const { return place_[index(item)]; }

    /// It may last only until the next call.
    [[nodiscard]] const Plane* row(std::size_t option) const {
        if (layout_.rows != nullptr) return layout_.rows + option * layout_.stride;
        Plane* const made = layout_.scratch + 2 * layout_.stride;
        kernel_.make_row(layout_, option, made);
        return made;
    }
    [[nodiscard]] const Plane* counted_mask(std::size_t counted) const { return mask(exact_.size() + counted); }
    /// Sets the bits of the first node.
    void write_start(Plane* bits) const;

    [[nodiscard]] const Word* column(std::size_t counted) const {
        return columns_.data() + counted * layout_.live_words;
    }
    [[nodiscard]] std::span<const std::uint32_t> counted_items(std::uint32_t option) const {
        return counted_of_[option];
    }
    [[nodiscard]] std::span<const Word> open_words(const Plane* bits) const {
        return {reinterpret_cast<const Word*>(bits + layout_.lane_planes), words_for(exact_.size())};
    }
    [[nodiscard]] std::span<const Word> live_words(const Plane* bits) const {
        return {reinterpret_cast<const Word*>(bits) + layout_.live_start, layout_.live_words};
    }

    /// Flips every bit that stands for an option.
    void flip_option(std::uint32_t option, Plane* bits) const {
        for (const std::uint32_t bit : bits_of_[option]) flip_bit(reinterpret_cast<Word*>(bits), bit);
    }

private:
    /// A list of numbers for each option, filled option by option.
    class OptionLists {
    public:
        void reset(std::size_t options, std::size_t most_values) {
            *(next_start_ = starts_.reserve(options + 1)) = 0;
            next_value_ = values_.reserve(most_values);
        }
        void add(std::size_t value) { *next_value_++ = static_cast<std::uint32_t>(value); }
        void end_option() { *++next_start_ = static_cast<std::uint32_t>(next_value_ - values_.data()); }

        std::span<const std::uint32_t> operator[](std::size_t option) const {
            return {values_.data() + starts_.data()[option], values_.data() + starts_.data()[option + 1]};
        }
        [[nodiscard]] Lists lists() const { return {starts_.data(), values_.data()}; }

    private:
        Buffer<std::uint32_t> starts_;
        Buffer<std::uint32_t> values_;
        std::uint32_t* next_start_ = nullptr;
        std::uint32_t* next_value_ = nullptr;
    };

    /// A mask beyond those of the items: for one colour of a secondary item, or for an option with no exact item.
    struct ExtraMask {
        std::uint32_t place;
        Colour colour;
    };

    [[nodiscard]] Plane* mask(std::size_t number) const { return masks_.data() + number * layout_.stride; }
    std::size_t number_items(const Residual& residual);
    void lay_out_lanes();
    void list_options(std::size_t uses);
    std::size_t colour_mask(std::uint32_t place, Colour colour);
    void make_masks();

    const Problem& problem_;
    const Kernel& kernel_;
    std::vector<std::uint32_t> local_;  // By the problem's option; stale for those not held.
    std::vector<std::uint32_t> place_;  // By the problem's item.
    std::vector<Item> placed_;          // By place.

    std::vector<Option> names_;
    std::vector<Item> exact_;
    std::vector<Demand> counted_;
    Footprint footprint_{0};
    Layout layout_{};

    std::vector<std::uint32_t> sizes_;  // By place.
    std::vector<std::uint32_t> heights_;
    std::vector<Lane> lanes_;
    Buffer<std::uint32_t> members_;
    OptionLists bits_of_;
    OptionLists masks_of_;
    OptionLists counted_of_;
    std::vector<Word> columns_;
    std::vector<ExtraMask> extra_masks_;
    std::vector<std::uint32_t> colour_slots_;  // A hash table of numbers in `extra_masks_`, plus one.
    Buffer<Plane> masks_;
    Buffer<Plane> rows_;
    Buffer<Plane> scratch_;
};

}  // namespace dlx::detail
