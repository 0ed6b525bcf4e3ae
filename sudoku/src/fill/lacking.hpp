#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "dlx/sudoku/fill.hpp"

namespace dlx::sudoku::filling {

/// The first row and column of a box.
inline int top_of(Shape shape, int box) { return box / shape.box_height() * shape.box_height(); }
inline int left_of(Shape shape, int box) { return box % shape.box_height() * shape.box_width(); }

/// The row, the column and the box of a cell. They are numbered in that order, as in `Houses`.
using CellHouses = std::array<int, 3>;

/// Calls `visit(digit, houses)` for each cell, in reading order.
template <class AnyGrid, class Visit>
void for_each_cell(AnyGrid& grid, Visit visit) {
    const int side = grid.side();
    const int width = grid.shape().box_width();
    for (int row = 0; row < side; ++row) {
        for (int left = 0, box = 2 * side + grid.shape().box(row, 0); left < side; left += width, ++box) {
            for (int column = left; column < left + width; ++column)
                visit(grid.cells()[row * side + column], CellHouses{row, side + column, box});
        }
    }
}

/// For each house, a bit set of the digits that it lacks.
class Lacking {
public:
    explicit Lacking(const Grid& grid);

    /// The digits beyond the first of their kind in a house, as the grid was.
    [[nodiscard]] std::size_t repeats() const { return repeats_; }
    [[nodiscard]] bool lacks(int house, int digit) const {
        return (word(house, digit / bits) >> digit % bits & 1) != 0;
    }
    [[nodiscard]] int count(int house) const;
    [[nodiscard]] Penalty penalty() const;

    /// Calls `visit(digit)` for each digit that all of the houses lack.
    template <class Visit>
    void for_each_candidate(const CellHouses& houses, Visit visit) const;
    /// A digit that as few of the houses hold as can be, with the box before the lines. The search starts by `luck`.
    [[nodiscard]] Digit best_digit(const CellHouses& houses, std::uint32_t luck) const;
    /// How many of the houses hold the digit.
    [[nodiscard]] int clashes(const CellHouses& houses, int digit) const {
        return !lacks(houses[0], digit) + !lacks(houses[1], digit) + !lacks(houses[2], digit);
    }
    /// The least that is for any digit.
    [[nodiscard]] int fewest_clashes(const CellHouses& houses) const;

    void strike(const CellHouses& houses, unsigned digit) {
        for (const int house : houses) words_[house * stride_ + digit / bits] &= ~(Word{1} << digit % bits);
    }

private:
    using Word = std::uint64_t;
    static constexpr unsigned bits = 64;

    [[nodiscard]] Word word(int house, int at) const { return words_[house * stride_ + at]; }
    /// The first digit from the word `start` on, going round, that `pick(row, column, box)` leaves, or else 0.
    template <class Pick>
    Digit find(const CellHouses& houses, int start, Pick pick) const;

    int stride_;
    std::vector<Word> words_;
    std::size_t repeats_ = 0;
};

template <class Visit>
void Lacking::for_each_candidate(const CellHouses& houses, Visit visit) const {
    for (int at = 0; at < stride_; ++at) {
        for (Word left = word(houses[0], at) & word(houses[1], at) & word(houses[2], at); left != 0; left &= left - 1)
            visit(static_cast<Digit>(at * bits + std::countr_zero(left)));
    }
}

/// Gives each empty cell its `best_digit`. It is fast enough to run when there is no time left.
void fill_greedily(Grid& grid);

}  // namespace dlx::sudoku::filling
