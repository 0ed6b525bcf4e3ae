#pragma once

#include <span>
#include <utility>
#include <vector>

#include "dlx/sudoku/rules.hpp"
#include "grid/cells.hpp"

namespace dlx::sudoku::rules {

using Pairs = std::vector<std::pair<Cell, Cell>>;

/// So many rows down and columns to the right.
struct Move {
    int down;
    int right;
};

/// What a rule stands on: the grid's shape, the rules beside it, and any regions that replace the boxes.
struct Board {
    Shape shape;
    std::span<const Rule> rules = {};
    /// None, or the region of each cell, from 1.
    std::span<const Digit> regions = {};
    /// Whether the rule is one of several choices, and so may well be impossible.
    bool is_choice = false;

    [[nodiscard]] int side() const { return shape.side(); }
    [[nodiscard]] int row(Cell cell) const { return static_cast<int>(cell) / side(); }
    [[nodiscard]] int column(Cell cell) const { return static_cast<int>(cell) % side(); }
    [[nodiscard]] Cell cell(int row, int column) const { return shape.cell(row, column); }
    [[nodiscard]] bool has(int row, int column) const {
        return row >= 0 && row < side() && column >= 0 && column < side() && !shape.is_hole(cell(row, column));
    }
    /// The box or region of a cell, from 0.
    [[nodiscard]] int region(Cell cell) const {
        return regions.empty() ? shape.box(row(cell), column(cell)) : regions[cell] - 1;
    }
    /// The grid's own boxes or, if it has none, those that it would have.
    [[nodiscard]] Shape boxes() const { return shape.box_height() > 1 ? shape : Shape::of_side(side()); }

    /// From `start` to the edge of the grid.
    [[nodiscard]] Cells ray(Cell start, Move move) const;
    [[nodiscard]] Cells block(int top, int left, int height, int width) const;
    /// The way in from a cell on the edge: down and right from the left edge, and so on round the grid.
    [[nodiscard]] Move inward_diagonal(Cell start) const;
    /// Windoku's further boxes, and the cells of each label from 1.
    [[nodiscard]] std::vector<Cells> windows() const;
    [[nodiscard]] std::vector<Cells> pieces(const std::vector<int>& labels) const;
    /// Every 2×2 block.
    [[nodiscard]] std::vector<Cells> squares() const;
    /// All pairs that are one of the moves apart.
    [[nodiscard]] Pairs pairs(std::initializer_list<Move> moves) const;
    /// The pairs that share a side: in the whole grid, or among some cells and in their order.
    [[nodiscard]] Pairs touching() const { return pairs({{0, 1}, {1, 0}}); }
    [[nodiscard]] Pairs touching(const Cells& cells) const;
};

/// Each cell of a line with the one `distance` after it.
Pairs along(const Cells& line, std::size_t distance = 1);

/// Each cell with every later one.
Pairs among(const Cells& cells);
/// The cells of a rule whose numbers are the sizes of its groups.
std::vector<Cells> groups_of(const Rule& rule);

// For the checks. Rules know a digit by its value, which is from 0 in some grids.

inline int digit_in(Cell cell, const Grid& grid) { return grid.shape().value(grid.cells()[cell]); }
std::vector<int> digits_in(const Cells& cells, const Grid& grid);
int sum_in(const Cells& cells, const Grid& grid);
bool has_repeat(const Cells& cells, const Grid& grid);

}  // namespace dlx::sudoku::rules
