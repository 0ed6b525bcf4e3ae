#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fill/house_counts.hpp"

namespace dlx::sudoku::filling {

/// For each house, a bit set of the digits, from 0, that it lacks.
class Lacking {
public:
    using Word = std::uint64_t;
    static constexpr int word_bits = 64;

    /// Those of one cell's houses.
    struct Sets {
        void strike(int digit) const {
            for (const std::span set : {row, column, box}) set[digit / word_bits] &= ~(1ULL << digit % word_bits);
        }

        std::span<Word> row;
        std::span<Word> column;
        std::span<Word> box;
    };

    explicit Lacking(const Grid& grid)
        : shape_(grid.shape()),
          words_((grid.side() + word_bits - 1) / word_bits),
          bits_(3 * grid.side() * words_, ~0ULL) {
        for (int house = 0; house < 3 * grid.side(); ++house) of(house).back() >>= words_ * word_bits - grid.side();
        for (int row = 0; row < grid.side(); ++row) {
            for (int column = 0; column < grid.side(); ++column) {
                if (grid.at(row, column) != 0) around({row, column}).strike(grid.at(row, column) - 1);
            }
        }
    }

    [[nodiscard]] int words() const { return words_; }
    Sets around(Cell cell) {
        return {of(cell.row), of(shape_.side() + cell.column),
                of(2 * shape_.side() + shape_.box(cell.row, cell.column))};
    }

private:
    std::span<Word> of(int house) { return std::span(bits_).subspan(house * words_, words_); }

    Shape shape_;
    int words_;
    std::vector<Word> bits_;
};

}  // namespace dlx::sudoku::filling
