#include "fill/house_counts.hpp"

namespace dlx::sudoku::filling {

HouseCounts::HouseCounts(const Grid& grid) : shape_(grid.shape()), counts_(3 * shape_.cell_count()) {
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < grid.side(); ++column) {
            if (const Digit digit = grid.at(row, column); digit != 0) add(row, column, digit);
        }
    }
}

}  // namespace dlx::sudoku::filling
