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

Pairs Board::pairs(std::initializer_list<Move> moves) const {
    Pairs found;
    for (Cell from = 0; from < shape.cell_count(); ++from) {
        for (const Move move : moves) {
            const int y = row(from) + move.down;
            const int x = column(from) + move.right;
            if (has(y, x)) found.emplace_back(from, cell(y, x));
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

std::vector<int> digits_in(const Cells& cells, const Grid& grid) {
    std::vector<int> digits;
    digits.reserve(cells.size());
    for (const Cell cell : cells) digits.push_back(grid.cells()[cell]);
    return digits;
}

int sum_in(const Cells& cells, const Grid& grid) {
    int sum = 0;
    for (const Cell cell : cells) sum += grid.cells()[cell];
    return sum;
}

bool has_repeat(const Cells& cells, const Grid& grid) {
    DigitSet digits = 0;
    for (const Cell cell : cells) digits |= just(grid.cells()[cell]);
    return std::popcount(digits) != std::ssize(cells);
}

}  // namespace dlx::sudoku::rules
