#pragma once

/// A stack is a column of boxes. Here digits count from 0, columns from the stack's left, and a box is named by its
/// band.

#include <cstdint>
#include <vector>

#include "dlx/sudoku/grid.hpp"
#include "fill/bits.hpp"

namespace dlx::sudoku::filling {

/// A set of a stack's columns, or of its boxes, which are as many.
using Columns = std::uint64_t;
inline constexpr int max_stack_width = 64;

inline Columns column_bit(int column) { return Columns{1} << column; }

/// A digit in a cell of a stack.
struct StackPlacement {
    std::uint16_t row = 0;
    std::uint16_t digit = 0;
    std::uint8_t column = 0;
};

/// What a stack still lacks.
struct Stack {
    /// Boxes are at most `max_stack_width` wide.
    Stack(const Grid& grid, int index);

    [[nodiscard]] bool wants(int band, int digit) const { return (box_lacks[digit] >> band & 1) != 0; }
    /// Any of the columns, of which there must be one, by the low byte of `luck`.
    [[nodiscard]] int any_column(Columns columns, std::uint64_t luck) const {
        return any_of(columns, (luck & UINT8_MAX) * width >> 8);
    }

    int side;
    int height;
    int width;
    int left;
    /// By row, by digit and by digit.
    std::vector<Columns> empty;
    std::vector<Columns> column_lacks;
    std::vector<Columns> box_lacks;
    int empty_cells = 0;
    /// In how many columns a digit fits into a row, on average, and what part that is of the columns not yet full.
    double open_columns = 0;
    double open_part = 0;
};

/// A set of the rows of a slice. A band is one slice, or several if its boxes are taller than that.
using Rows = std::uint32_t;
inline constexpr int slice_height = 32;

/// The rows that lack each digit.
class OpenRows {
public:
    explicit OpenRows(const Grid& grid);

    [[nodiscard]] int slices_per_band() const { return slices_per_band_; }
    [[nodiscard]] Rows in_slice(int slice, int digit) const { return rows_[slice * side_ + digit]; }
    /// Rows are also numbered as `slice * slice_height + bit`, which leaves gaps between the bands.
    [[nodiscard]] int padded(int row) const { return padded_[row]; }

    /// Calls `visit(row)` for each of them in the band.
    template <class Visit>
    void for_each(int band, int digit, Visit visit) const {
        for (int slice = 0; slice < slices_per_band_; ++slice) {
            for (Rows left = in_slice(band * slices_per_band_ + slice, digit); left != 0; left &= left - 1)
                visit(band * height_ + slice * slice_height + std::countr_zero(left));
        }
    }

    /// Notes that the row holds the digit, and returns whether that is new.
    bool take(int row, int digit) {
        Rows& rows = rows_[padded_[row] / slice_height * side_ + digit];
        const Rows before = rows;
        return (rows &= ~(Rows{1} << padded_[row] % slice_height)) != before;
    }

private:
    int side_;
    int height_;
    int slices_per_band_;
    std::vector<unsigned> padded_;
    std::vector<Rows> rows_;
};

}  // namespace dlx::sudoku::filling
