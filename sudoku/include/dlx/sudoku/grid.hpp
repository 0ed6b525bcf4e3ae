#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "dlx/error.hpp"

namespace dlx::sudoku {

/// What a cell holds: from 1 to the `digit_count` of its grid, or 0 if it is empty.
using Digit = std::uint16_t;

/// The most rows, columns and digits that a grid may have.
inline constexpr int max_side = 4096;

/// The top left cell of one of several grids that overlap, from 0.
struct Corner {
    int row = 0;
    int column = 0;

    friend bool operator==(const Corner&, const Corner&) = default;
};

/// The size of a grid, given by that of its boxes. It is as thread-safe as an `int`, and only making one
/// throws `Error`.
///
/// Rows, columns, boxes and cells are numbered from 0, the last two in reading order.
class Shape {
public:
    /// The usual 9×9 grid.
    Shape() = default;

    /// Throws `Error` unless both are positive and their product is at most `max_side`.
    Shape(int box_height, int box_width);

    /// The shape with the squarest boxes, lying flat if they are oblong: 2×3 for 6, and 3×4 for 12.
    /// A prime side has boxes that are rows. Throws `Error` unless `side` is from 1 to `max_side`.
    static Shape of_side(int side);

    /// 9×9 grids on the smallest square board that holds them. A cell outside them all is a hole, and stays 0.
    /// Throws `Error` unless there is a corner, and the rows and columns of all are multiples of 3, up to 45.
    static Shape overlapping(std::span<const Corner> corners);

    /// The same shape with digits that run from 0. A `Digit` is then one more than what is written and summed.
    /// Throws `Error` beyond 35 digits.
    [[nodiscard]] Shape from_zero() const;

    /// The rows and the columns of a box.
    [[nodiscard]] int box_height() const { return box_height_; }
    [[nodiscard]] int box_width() const { return box_width_; }
    /// The rows of the grid, which are as many as its columns and, unless grids overlap, its boxes and digits.
    [[nodiscard]] int side() const { return boxes_across_ * box_width_; }
    [[nodiscard]] int digit_count() const { return box_height_ * box_width_; }
    /// What the first digit and the last stand for, and any digit.
    [[nodiscard]] int lowest() const { return lowest_; }
    [[nodiscard]] int highest() const { return value(digit_count()); }
    [[nodiscard]] int value(int digit) const { return digit - 1 + lowest_; }
    /// The side, squared.
    [[nodiscard]] std::size_t cell_count() const { return cell(side(), 0); }

    /// The number of a cell, and of the box that holds it.
    [[nodiscard]] std::size_t cell(int row, int column) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(side()) + static_cast<std::size_t>(column);
    }
    [[nodiscard]] int box(int row, int column) const { return row / box_height_ * boxes_across_ + column / box_width_; }

    [[nodiscard]] bool is_overlapping() const { return boxes_across_ != box_height_; }
    /// In reading order. A lone grid has one.
    [[nodiscard]] std::vector<Corner> corners() const;
    /// Whether one of the grids starts there.
    [[nodiscard]] bool has_corner(Corner corner) const;
    [[nodiscard]] bool is_hole(std::size_t cell) const { return is_overlapping() && lies_outside(cell); }

    friend bool operator==(const Shape&, const Shape&) = default;

private:
    [[nodiscard]] bool lies_outside(std::size_t cell) const;

    int box_height_ = 3;
    int box_width_ = 3;
    int boxes_across_ = 3;
    int lowest_ = 1;
    /// If grids overlap, a bit for each box at which one starts, row by row.
    std::array<std::uint16_t, 16> corners_{};
};

/// A `digit` in a `cell`, numbered as by `Shape::cell`.
struct Placement {
    std::uint32_t cell = 0;
    Digit digit = 0;

    friend bool operator==(const Placement&, const Placement&) = default;
};

/// The digits of a puzzle or a solution: a plain value, which any number of threads may read at once.
///
/// Digits may clash. Cells are written unchecked, but every function that takes a grid throws `Error` if one of its
/// digits exceeds the side, or if it has been moved from.
class Grid {
public:
    /// An empty 9×9 grid.
    Grid() : Grid(Shape()) {}

    /// An empty grid.
    explicit Grid(Shape shape) : shape_(shape), cells_(shape.cell_count()) {}

    /// Throws `Error` unless there is one digit for each cell and none exceeds the side.
    Grid(Shape shape, std::vector<Digit> cells);

    /// Its size, which never changes.
    [[nodiscard]] Shape shape() const { return shape_; }
    [[nodiscard]] int side() const { return shape_.side(); }

    /// Every cell, in reading order.
    [[nodiscard]] std::span<const Digit> cells() const { return cells_; }
    [[nodiscard]] std::span<Digit> cells() { return cells_; }

    /// One cell. That it lies within the grid is not checked.
    [[nodiscard]] Digit at(int row, int column) const { return cells_[shape_.cell(row, column)]; }
    [[nodiscard]] Digit& at(int row, int column) { return cells_[shape_.cell(row, column)]; }

    /// How many cells are empty, and how many hold a digit. A hole is neither.
    [[nodiscard]] std::size_t empty_count() const;
    [[nodiscard]] std::size_t filled_count() const;

    friend bool operator==(const Grid&, const Grid&) = default;

private:
    Shape shape_;
    std::vector<Digit> cells_;
};

}  // namespace dlx::sudoku
