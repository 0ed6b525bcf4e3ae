#include "grid/checks.hpp"

#include <algorithm>
#include <string>

#include "dlx/sudoku/target.hpp"

namespace dlx::sudoku {

void check_digits(const Grid& grid) {
    if (grid.cells().size() != grid.shape().cell_count()) {
        throw Error("the grid needs " + std::to_string(grid.shape().cell_count()) + " cells, not " +
                    std::to_string(grid.cells().size()));
    }
    Digit highest = 0;
    for (const Digit digit : grid.cells()) highest = std::max(highest, digit);
    const Shape shape = grid.shape();
    if (highest > shape.digit_count()) {
        throw Error("digit " + std::to_string(highest) + " is not between 1 and " +
                    std::to_string(shape.digit_count()));
    }
    for (std::size_t cell = 0; shape.is_overlapping() && cell < shape.cell_count(); ++cell) {
        if (grid.cells()[cell] == 0 || !shape.is_hole(cell)) continue;
        throw Error("row " + std::to_string(cell / shape.side() + 1) + ", column " +
                    std::to_string(cell % shape.side() + 1) + " has a digit, but is in none of the grids");
    }
}

void check_relaxable(const Grid& grid) {
    check_digits(grid);
    if (grid.shape().is_overlapping()) throw Error("grids that overlap cannot be relaxed");
}

void check_same_shape(const Grid& one, const Grid& other) {
    check_digits(one);
    check_digits(other);
    if (one.shape() != other.shape()) throw Error("the grids differ in shape");
}

void check_placements(std::span<const Placement> placements, Shape shape) {
    for (const auto [cell, digit] : placements) {
        if (cell < shape.cell_count() && digit >= 1 && digit <= shape.digit_count() && !shape.is_hole(cell)) continue;
        throw Error("the grid has no digit " + std::to_string(digit) + " in cell " + std::to_string(cell));
    }
}

void check_cells(std::span<const std::uint32_t> cells, Shape shape) {
    for (const std::uint32_t cell : cells) {
        const Placement first_digit{cell, 1};
        check_placements({&first_digit, 1}, shape);
    }
}

void check_weights(std::span<const Cost> weights, Shape shape) {
    if (weights.size() != shape.cell_count()) {
        throw Error("there are " + std::to_string(weights.size()) + " weights for " +
                    std::to_string(shape.cell_count()) + " cells");
    }
    if (std::ranges::any_of(weights, [](Cost weight) { return weight < -max_weight || weight > max_weight; })) {
        throw Error("a weight must lie within " + std::to_string(max_weight) + " of 0");
    }
}

}  // namespace dlx::sudoku
