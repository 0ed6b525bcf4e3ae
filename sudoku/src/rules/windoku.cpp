// More boxes, set in by one cell and one cell apart.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

bool windoku_holds(const Rule& /*rule*/, const Board& board, const Grid& grid) {
    return std::ranges::none_of(board.windows(), [&](const Cells& window) { return has_repeat(window, grid); });
}

void encode_windoku(const Rule& /*rule*/, const Board& board, GridModel& model) {
    for (const Cells& window : board.windows()) model.all_different(window);

    // What square windows leave of their rows, of their columns, and of the rest holds every digit too.
    const int size = board.boxes().box_height();
    if (size != board.boxes().box_width()) return;
    const auto strip = [&](int line) { return line % (size + 1) == 0 ? size - 1 : line / (size + 1); };
    std::vector<Cells> houses(board.side());
    for (Cell cell = 0; cell < board.shape.cell_count(); ++cell) {
        houses[strip(board.row(cell)) * size + strip(board.column(cell))].push_back(cell);
    }
    for (const Cells& house : houses) model.all_different(house);
}

void draw_windoku(const Rule& /*rule*/, const Board& board, Canvas& canvas) {
    for (const Cells& window : board.windows()) canvas.shade(window, "#e0e7ef");
}

}  // namespace

extern const Kind windoku{"windoku",      "Windoku",     "each shaded window holds every digit",
                          Takes::nothing, windoku_holds, encode_windoku,
                          Layer::shading, draw_windoku};

}  // namespace dlx::sudoku::rules
