#include "dlx/sudoku/grid.hpp"

#include <algorithm>
#include <string>

#include "dlx/sudoku/rules.hpp"
#include "grid/checks.hpp"

namespace dlx::sudoku {

Shape::Shape(int box_height, int box_width)
    : box_height_(box_height), box_width_(box_width), boxes_across_(box_height) {
    if (box_height < 1 || box_width < 1 || box_height > max_side / box_width) {
        throw Error("a box must have from 1 to " + std::to_string(max_side) + " cells");
    }
}

Shape Shape::of_side(int side) {
    if (side < 1 || side > max_side) throw Error("a grid must have from 1 to " + std::to_string(max_side) + " rows");
    int height = 1;
    for (int divisor = 2; divisor * divisor <= side; ++divisor) {
        if (side % divisor == 0) height = divisor;
    }
    return {height, side / height};
}

Shape Shape::overlapping(std::span<const Corner> corners) {
    if (corners.empty()) throw Error("a layout needs a grid");
    Shape shape;
    const int box = shape.box_height_;
    const int last = box * (static_cast<int>(shape.corners_.size()) - 1);
    for (const auto [row, column] : corners) {
        if (std::min(row, column) < 0 || std::max(row, column) > last || row % box != 0 || column % box != 0) {
            throw Error("each grid of a layout starts where a box does, within " + std::to_string(last + 1) +
                        " rows and columns");
        }
        shape.corners_[row / box] |= 1U << (column / box);
        shape.boxes_across_ = std::max(shape.boxes_across_, std::max(row, column) / box + box);
    }
    return shape.is_overlapping() ? shape : Shape();
}

Shape Shape::from_zero() const {
    if (is_overlapping()) throw Error("grids that overlap have the digits 1 to 9");
    if (digit_count() > max_side_with_rules)
        throw Error("digits run from 0 in grids of up to " + std::to_string(max_side_with_rules) + " rows");
    Shape shape = *this;
    shape.lowest_ = 0;
    return shape;
}

std::vector<Corner> Shape::corners() const {
    std::vector<Corner> all;
    for (int row = 0; row + digit_count() <= side(); row += box_height_) {
        for (int column = 0; column + digit_count() <= side(); column += box_width_) {
            if (has_corner({row, column})) all.push_back({row, column});
        }
    }
    return all;
}

bool Shape::has_corner(Corner corner) const {
    if (!is_overlapping()) return corner == Corner();
    const auto is_start = [&](int line) {
        return line >= 0 && line + digit_count() <= side() && line % box_width_ == 0;
    };
    return is_start(corner.row) && is_start(corner.column) &&
           (corners_[corner.row / box_height_] >> (corner.column / box_width_) & 1) != 0;
}

bool Shape::lies_outside(std::size_t cell) const {
    const int row = static_cast<int>(cell) / side();
    const int column = static_cast<int>(cell) % side();
    for (int top = row - row % box_height_; top > row - digit_count(); top -= box_height_) {
        for (int left = column - column % box_width_; left > column - digit_count(); left -= box_width_) {
            if (has_corner({top, left})) return false;
        }
    }
    return true;
}

Grid::Grid(Shape shape, std::vector<Digit> cells) : shape_(shape), cells_(std::move(cells)) { check_digits(*this); }

std::size_t Grid::empty_count() const {
    std::size_t count = std::ranges::count(cells_, 0);
    for (std::size_t cell = 0; shape_.is_overlapping() && cell < cells_.size(); ++cell)
        count -= cells_[cell] == 0 && shape_.is_hole(cell) ? 1 : 0;
    return count;
}

std::size_t Grid::filled_count() const { return cells_.size() - std::ranges::count(cells_, 0); }

}  // namespace dlx::sudoku
