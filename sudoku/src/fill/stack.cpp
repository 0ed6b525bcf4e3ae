#include "fill/stack.hpp"

#include <algorithm>

namespace dlx::sudoku::filling {

Stack::Stack(const Grid& grid, int stack)
    : side(grid.side()),
      height(grid.shape().box_height()),
      width(grid.shape().box_width()),
      stride((width + lanes - 1) / lanes * lanes),
      is_empty(slot_count()) {
    for (int row = 0; row < side; ++row) std::fill_n(&is_empty[slot(row, 0)], width, 1);
    box_lacks = column_lacks = is_empty;
    for (int row = 0; row < side; ++row) {
        const int band = row / height;
        for (int column = 0; column < width; ++column) {
            const int digit = grid.at(row, stack * width + column) - 1;
            if (digit < 0) continue;
            is_empty[slot(row, column)] = box_lacks[slot(digit, band)] = column_lacks[slot(digit, column)] = 0;
        }
    }
}

int Stack::empty_cells() const { return std::ranges::count(is_empty, 1); }

double Stack::open_columns() const {
    return (empty_cells() + 1.0) / side * (std::ranges::count(column_lacks, 1) + 1.0) / (side * width);
}

}  // namespace dlx::sudoku::filling
