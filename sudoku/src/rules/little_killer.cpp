// The sum of the diagonal that starts at a cell on the edge.

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

/// From the left edge it runs down and right, and so on round the grid.
Move heading_from(Cell start, const Board& board) {
    const int last = board.side() - 1;
    if (board.column(start) == 0) return {1, 1};
    if (board.row(start) == 0) return {1, -1};
    if (board.column(start) == last) return {-1, -1};
    if (board.row(start) == last) return {-1, 1};
    throw Error("little-killer starts on the edge, and not at " + cell_name(start, board.shape));
}

Cells summed_diagonal(const Rule& rule, const Board& board) {
    return board.ray(rule.cells.front(), heading_from(rule.cells.front(), board));
}

bool little_killer_holds(const Rule& rule, const Board& board, const Grid& grid) {
    return sum_in(summed_diagonal(rule, board), grid) == rule.numbers.front();
}

void encode_little_killer(const Rule& rule, const Board& board, GridModel& model) {
    model.equate(summed_diagonal(rule, board), {}, rule.numbers.front());
}

void draw_little_killer(const Rule& rule, const Board& board, Canvas& canvas) {
    constexpr Pen pen{Canvas::ink, 0.03};
    const Move heading = heading_from(rule.cells.front(), board);
    const Point start = canvas.centre(rule.cells.front());
    const auto back = [&](double cells) {
        return Point{start.x - cells * heading.right, start.y - cells * heading.down};
    };
    canvas.text(back(1.05), 0.36, std::to_string(rule.numbers.front()));
    canvas.stroke({back(0.82), back(0.58)}, pen);
    canvas.arrowhead(back(0.82), back(0.58), 0.1, pen);
}

void check_little_killer(const Rule& rule, const Board& board) {
    const int size = static_cast<int>(summed_diagonal(rule, board).size());
    require_range(rule, "sum", size, size * board.side());
}

}  // namespace

extern const Kind little_killer{"little-killer",      "LittleKiller", Takes::number_and_cell, little_killer_holds,
                                encode_little_killer, Layer::margin,  draw_little_killer,     check_little_killer};

}  // namespace dlx::sudoku::rules
