#pragma once

#include <cstdint>
#include <vector>

#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku::filling {

/// Arrays across a stack are padded to a multiple of this, so that loops over them vectorise without a remainder.
inline constexpr int lanes = 8;

/// A digit in a cell of a stack.
struct StackPlacement {
    std::uint16_t row = 0;
    std::uint16_t digit = 0;
    std::uint8_t band = 0;
    std::uint8_t column = 0;
};

/// What a stack, which is a column of boxes, still lacks. Digits count from 0, and columns from the stack's left.
///
/// A stack has as many boxes as columns, and a box is named by its band.
struct Stack {
    static constexpr int max_width = 64;

    /// Boxes are at most `max_width` wide.
    Stack(const Grid& grid, int stack);

    /// Where the three arrays keep the column or band `across` of a row or digit.
    [[nodiscard]] int slot(int row_or_digit, int across) const { return row_or_digit * stride + across; }
    [[nodiscard]] int slot_count() const { return side * stride; }

    [[nodiscard]] int empty_cells() const;
    /// In how many columns a digit fits into a row, on average.
    [[nodiscard]] double open_columns() const;

    int side;
    int height;
    int width;
    int stride;
    /// 1 or 0, and 0 in the padding: by row and column, by digit and band, and by digit and column.
    std::vector<std::uint8_t> is_empty;
    std::vector<std::uint8_t> box_lacks;
    std::vector<std::uint8_t> column_lacks;
};

}  // namespace dlx::sudoku::filling
