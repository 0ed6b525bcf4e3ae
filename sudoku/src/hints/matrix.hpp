#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "common/budget.hpp"
#include "dlx/problem.hpp"
#include "grid/cells.hpp"
#include "rules/rulebook.hpp"

namespace dlx::sudoku::hinting {

/// Cells among which no digit repeats: a house, or such as a cage.
struct Group {
    Cells cells;
    /// Such as "row 3".
    std::string name;
};

inline bool is_for_whole_grid(const Rule& rule) { return rule.cells.empty() && rule.parts.empty(); }

/// The exact-cover matrix of a grid that is being solved by hand. An option is a candidate. An item is a cell, or a
/// digit in a group.
///
/// Items come in *layers*, within which no two share an option: the cells, the digits of the rows, those of the
/// columns, those of the boxes, and then as many as the other groups need. Rows and columns of grids that overlap may
/// be among those. A hole is covered from the start, and has no live option.
class Matrix {
public:
    static constexpr std::size_t cell_layer = 0, row_layer = 1, column_layer = 2, box_layer = 3;
    static constexpr Item no_item{UINT32_MAX};
    static constexpr bool is_line(std::size_t layer) { return layer == row_layer || layer == column_layer; }

    /// Throws `Error` beyond `max_side_with_rules`, and `Budget::Expired`.
    Matrix(const Rulebook& rulebook, Budget budget);

    /// Makes every option live again.
    void reset();
    void remove(Option option);
    /// Undoes the removal of an option that was live.
    void restore(Option option);
    /// Fills its cell, and removes all that shares an item with it.
    void place(Option option);

    [[nodiscard]] Shape shape() const { return grid_.shape(); }
    [[nodiscard]] int digit_count() const { return static_cast<int>(digits_); }
    [[nodiscard]] std::size_t cell_count() const { return grid_.cells().size(); }
    [[nodiscard]] std::size_t option_count() const { return is_live_.size(); }
    [[nodiscard]] std::size_t item_count() const { return options_.size(); }
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
    /// Whether its groups are all that there is to the rule in this place.
    [[nodiscard]] bool expresses(std::size_t rule) const { return is_expressed_[rule]; }

    [[nodiscard]] Option option_of(Placement placement) const {
        return Option{placement.cell * digits_ + placement.digit - 1};
    }
    [[nodiscard]] Placement placement_of(Option option) const {
        return {static_cast<Cell>(option) / digits_, static_cast<Digit>(static_cast<Cell>(option) % digits_ + 1)};
    }
    [[nodiscard]] Cell cell_of(Option option) const { return static_cast<Cell>(item_of(option, cell_layer)); }
    [[nodiscard]] int digit_of(Option option) const { return placement_of(option).digit; }
    /// An option that was placed stays live.
    [[nodiscard]] bool is_live(Option option) const { return is_live_[index(option)] != 0; }
    /// The live options.
    [[nodiscard]] std::vector<Placement> candidates() const;
    /// An open option is live, and in an empty cell.
    [[nodiscard]] bool is_open(Option option) const { return is_live(option) && !is_covered(Item{cell_of(option)}); }
    [[nodiscard]] std::vector<Option> open_options() const;
    /// Their digits, for each cell.
    [[nodiscard]] std::vector<DigitSet> open_digits() const;

    /// Rivals are two options that share an item.
    [[nodiscard]] bool are_rivals(Option one, Option other) const;
    /// Visits those that are live, and some of them twice.
    void for_each_rival(Option option, const auto& visit) const {
        for_each_item(option, [&](Item item) {
            for (const Option rival : options(item)) {
                if (rival != option && is_live(rival)) visit(rival);
            }
        });
    }
    /// The live options that are false if any of these is true, in order.
    [[nodiscard]] std::vector<Option> common_rivals(const std::vector<Option>& some) const;

    [[nodiscard]] std::size_t layer_count() const { return layers_.size(); }
    /// The items of a layer that every solution covers. Those of a small group need not be.
    [[nodiscard]] std::span<const Item> primary_items(std::size_t layer) const { return layers_[layer].primary_items; }
    /// The layer's item that an option holds, or `no_item`.
    [[nodiscard]] Item item_of(Option option, std::size_t layer) const { return layers_[layer].items[index(option)]; }
    void for_each_item(Option option, const auto& visit) const {
        for (const Layer& layer : layers_) {
            if (const Item item = layer.items[index(option)]; item != no_item) visit(item);
        }
    }

    [[nodiscard]] std::vector<Option> live_options(Item item) const;
    /// Live or not.
    [[nodiscard]] std::span<const Option> options(Item item) const { return options_[index(item)]; }
    [[nodiscard]] bool is_primary(Item item) const { return options(item).size() == digits_; }
    [[nodiscard]] bool is_covered(Item item) const { return is_covered_[index(item)] != 0; }
    [[nodiscard]] int live_count(Item item) const { return live_counts_[index(item)]; }

    /// The item of a cell has that cell's number. Any other has a group and a digit.
    [[nodiscard]] bool is_cell(Item item) const { return index(item) < grid_.cells().size(); }
    [[nodiscard]] const Group& group_of(Item item) const { return groups_[(index(item) - cell_count()) / digits_]; }
    [[nodiscard]] int digit_of(Item item) const { return static_cast<int>((index(item) - cell_count()) % digits_) + 1; }

private:
    struct Layer {
        std::vector<Item> items;  // Of each option.
        std::vector<Item> primary_items = {};
    };

    void add_houses(const Houses& houses);
    void add_groups_of_rules(const rules::Board& board, Budget& budget);
    /// It goes in the layer that is `wanted` if there is room, and else in one after the boxes.
    void add_group(Group group, std::size_t wanted = box_layer + 1);
    void add_item(std::vector<Option> options, Layer& layer);

    std::uint32_t digits_;
    Grid grid_;
    std::vector<Group> groups_;
    std::vector<bool> is_expressed_;
    std::vector<Layer> layers_;
    std::vector<std::vector<Option>> options_;
    std::vector<std::uint8_t> is_live_;
    std::vector<std::uint8_t> is_covered_;
    std::vector<int> live_counts_;
};

}  // namespace dlx::sudoku::hinting
