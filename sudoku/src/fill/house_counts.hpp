#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku::filling {

struct Cell {
    int row;
    int column;

    friend bool operator==(const Cell&, const Cell&) = default;
};

/// How often each house holds each digit. Houses are numbered as in `Houses`: rows, then columns, then boxes.
class HouseCounts {
public:
    explicit HouseCounts(const Grid& grid);

    [[nodiscard]] std::array<int, 3> houses(int row, int column) const {
        return {row, shape_.side() + column, 2 * shape_.side() + shape_.box(row, column)};
    }

    [[nodiscard]] int count(int house, Digit digit) const { return counts_[shape_.cell(house, digit - 1)]; }

    /// How many of the cell's houses hold the digit.
    [[nodiscard]] int clashes(const std::array<int, 3>& houses, Digit digit) const {
        return (count(houses[0], digit) > 0) + (count(houses[1], digit) > 0) + (count(houses[2], digit) > 0);
    }

    void add(int row, int column, Digit digit) {
        for (const int house : houses(row, column)) repeats_ += counts_[shape_.cell(house, digit - 1)]++ > 0;
    }
    void remove(int row, int column, Digit digit) {
        for (const int house : houses(row, column)) repeats_ -= --counts_[shape_.cell(house, digit - 1)] > 0;
    }

    /// The digits beyond the first of their kind in a house. In a full grid that is the penalty.
    [[nodiscard]] std::size_t repeats() const { return repeats_; }

private:
    Shape shape_;
    std::vector<std::uint16_t> counts_;
    std::size_t repeats_ = 0;
};

/// The first row and column of a box.
inline int top_of(Shape shape, int box) { return box / shape.box_height() * shape.box_height(); }
inline int left_of(Shape shape, int box) { return box % shape.box_height() * shape.box_width(); }

}  // namespace dlx::sudoku::filling
