#include "dlx/sudoku/grid.hpp"

#include <algorithm>
#include <string>

#include "grid/checks.hpp"

namespace dlx::sudoku {

Shape::Shape(int box_height, int box_width) : box_height_(box_height), box_width_(box_width) {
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

Grid::Grid(Shape shape, std::vector<Digit> cells) : shape_(shape), cells_(std::move(cells)) { check_digits(*this); }

std::size_t Grid::empty_count() const { return std::ranges::count(cells_, 0); }

}  // namespace dlx::sudoku
