#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "dlx/error.hpp"

namespace dlx::sudoku {

/// What a cell holds: from 1 to the side of its grid, or 0 if it is empty.
using Digit = std::uint16_t;

/// The most rows, columns and digits that a grid may have.
inline constexpr int max_side = 4096;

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

    /// The rows and the columns of a box.
    [[nodiscard]] int box_height() const { return box_height_; }
    [[nodiscard]] int box_width() const { return box_width_; }
    /// The rows of the grid, which are as many as its columns, boxes and digits.
    [[nodiscard]] int side() const { return box_height_ * box_width_; }
    /// The side, squared.
    [[nodiscard]] std::size_t cell_count() const { return cell(side(), 0); }

    /// The number of a cell, and of the box that holds it.
    [[nodiscard]] std::size_t cell(int row, int column) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(side()) + static_cast<std::size_t>(column);
    }
    [[nodiscard]] int box(int row, int column) const { return row / box_height_ * box_height_ + column / box_width_; }

    friend bool operator==(const Shape&, const Shape&) = default;

private:
    int box_height_ = 3;
    int box_width_ = 3;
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

    /// How many cells are empty, and how many are not.
    [[nodiscard]] std::size_t empty_count() const;
    [[nodiscard]] std::size_t filled_count() const { return cells_.size() - empty_count(); }

    friend bool operator==(const Grid&, const Grid&) = default;

private:
    Shape shape_;
    std::vector<Digit> cells_;
};

}  // namespace dlx::sudoku
