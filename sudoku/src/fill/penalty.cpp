#include <vector>

#include "dlx/sudoku/fill.hpp"
#include "grid/checks.hpp"

namespace dlx::sudoku {
namespace {

/// The digits missing from each of the blocks, of this height and width, that tile the grid.
std::size_t missing_from_blocks(const Grid& grid, int height, int width) {
    const int side = grid.side();
    std::size_t missing = grid.shape().cell_count();
    std::vector<int> last_block(side + 1, -1);
    for (int block = 0; block < side; ++block) {
        const int top = block / height * height;
        const int left = block % height * width;
        last_block[0] = block;
        for (int row = top; row < top + height; ++row) {
            for (int column = left; column < left + width; ++column) {
                int& last = last_block[grid.at(row, column)];
                missing -= last != block;
                last = block;
            }
        }
    }
    return missing;
}

}  // namespace

Penalty penalty(const Grid& grid) {
    check_relaxable(grid);
    return {.rows = missing_from_blocks(grid, 1, grid.side()),
            .columns = missing_from_blocks(grid, grid.side(), 1),
            .boxes = missing_from_blocks(grid, grid.shape().box_height(), grid.shape().box_width())};
}

}  // namespace dlx::sudoku
