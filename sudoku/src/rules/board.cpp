#include "rules/board.hpp"

#include <bit>
#include <cstdlib>

namespace dlx::sudoku::rules {

Cells Board::ray(Cell start, Move move) const {
    Cells cells;
    for (int y = row(start), x = column(start); has(y, x); y += move.down, x += move.right) cells.push_back(cell(y, x));
    return cells;
}

Cells Board::block(int top, int left, int height, int width) const {
    Cells cells;
    for (int at = 0; at < height * width; ++at) cells.push_back(cell(top + at / width, left + at % width));
    return cells;
}

Move Board::inward_diagonal(Cell start) const {
    if (column(start) == 0) return {1, 1};
    if (row(start) == 0) return {1, -1};
    return {-1, column(start) == side() - 1 ? -1 : 1};
}

std::vector<Cells> Board::windows() const {
    const int height = boxes().box_height();
    const int width = boxes().box_width();
    std::vector<Cells> all;
    for (int top = 1; top + height < side(); top += height + 1) {
        for (int left = 1; left + width < side(); left += width + 1) all.push_back(block(top, left, height, width));
    }
    return all;
}

std::vector<Cells> Board::pieces(const std::vector<int>& labels) const {
    std::vector<Cells> all(side());
    for (Cell cell = 0; cell < labels.size(); ++cell) all[labels[cell] - 1].push_back(cell);
    return all;
}

std::vector<Cells> Board::squares() const {
    std::vector<Cells> all;
    for (int top = 0; top + 1 < side(); ++top) {
        for (int left = 0; left + 1 < side(); ++left) all.push_back(block(top, left, 2, 2));
    }
    return all;
}

Pairs Board::pairs(std::initializer_list<Move> moves) const {
    Pairs found;
    for (Cell from = 0; from < shape.cell_count(); ++from) {
        for (const Move move : moves) {
            const int y = row(from) + move.down;
            const int x = column(from) + move.right;
            if (has(y, x) && !shape.is_hole(from)) found.emplace_back(from, cell(y, x));
        }
    }
    return found;
}

Pairs Board::touching(const Cells& cells) const {
    Pairs found;
    for (auto one = cells.begin(); one != cells.end(); ++one) {
        for (auto other = one + 1; other != cells.end(); ++other) {
            const int distance = std::abs(row(*one) - row(*other)) + std::abs(column(*one) - column(*other));
            if (distance == 1) found.emplace_back(*one, *other);
        }
    }
    return found;
}

Pairs along(const Cells& line, std::size_t distance) {
    Pairs pairs;
    for (std::size_t at = distance; at < line.size(); ++at) pairs.emplace_back(line[at - distance], line[at]);
    return pairs;
}

Pairs among(const Cells& cells) {
    Pairs pairs;
    for (auto one = cells.begin(); one != cells.end(); ++one) {
        for (auto other = one + 1; other != cells.end(); ++other) pairs.emplace_back(*one, *other);
    }
    return pairs;
}

std::vector<Cells> groups_of(const Rule& rule) {
    std::vector<Cells> groups;
    auto next = rule.cells.begin();
    for (const int size : rule.numbers) {
        groups.emplace_back(next, next + size);
        next += size;
    }
    return groups;
}

std::vector<int> digits_in(const Cells& cells, const Grid& grid) {
    std::vector<int> digits;
    digits.reserve(cells.size());
    for (const Cell cell : cells) digits.push_back(digit_in(cell, grid));
    return digits;
}

int sum_in(const Cells& cells, const Grid& grid) {
    int sum = 0;
    for (const Cell cell : cells) sum += digit_in(cell, grid);
    return sum;
}

bool has_repeat(const Cells& cells, const Grid& grid) {
    DigitSet digits = 0;
    for (const Cell cell : cells) digits |= just(grid.cells()[cell]);
    return std::popcount(digits) != std::ssize(cells);
}

}  // namespace dlx::sudoku::rules
