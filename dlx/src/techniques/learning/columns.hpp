#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "dlx/problem.hpp"
#include "problem/lists.hpp"

namespace dlx::detail::learning {

/// Whether the option has a primary item.
bool can_be_chosen(const Problem& problem, Option option);

/// A colour of an item, by its place among that item's own.
using Rank = std::uint32_t;

/// A problem's colours, seen as tables. A *column* of a primary item is a secondary one that all its options colour,
/// and a *row* is what one option gives them. Options that are never chosen are left out. The problem must outlive it.
class Columns {
public:
    explicit Columns(const Problem& problem);

    [[nodiscard]] std::span<const Option> holders(Item item) const { return holders_[index(item)]; }
    /// In ascending order.
    [[nodiscard]] std::span<const Colour> colours(Item item) const { return colours_[index(item)]; }
    [[nodiscard]] Rank rank(Use use) const {
        const std::span<const Colour> all = colours(use.item);
        const Rank guess = static_cast<Rank>(use.colour) - static_cast<Rank>(all.front());
        return guess < all.size() && all[guess] == use.colour ? guess
                                                              : std::ranges::lower_bound(all, use.colour) - all.begin();
    }

    /// The columns of an item that must be covered, in the order of its first option.
    [[nodiscard]] std::span<const Item> of(Item item) const { return columns_[index(item)]; }
    /// Its rows, end to end.
    [[nodiscard]] std::span<const Rank> rows(Item item) const { return rows_[index(item)]; }
    /// Whether it is a column of any item. Then every solution gives it a colour.
    [[nodiscard]] bool is_column(Item item) const { return is_column_[index(item)]; }

private:
    void find_colours();
    void find_columns();
    void find_rows();

    const Problem& problem_;
    FlatLists<Option> holders_;
    std::vector<std::vector<Colour>> colours_;
    std::vector<std::vector<Item>> columns_;
    std::vector<std::vector<Rank>> rows_;
    std::vector<bool> is_column_;
};

}  // namespace dlx::detail::learning
