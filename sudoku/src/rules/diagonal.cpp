// No repeat on the rising or the falling diagonal.

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

bool is_rising(const Rule& rule) { return rule.numbers.front() == 1; }

Cells diagonal_of(const Rule& rule, const Board& board) {
    return is_rising(rule) ? board.ray(board.cell(board.side() - 1, 0), {-1, 1}) : board.ray(0, {1, 1});
}

bool diagonal_holds(const Rule& rule, const Board& board, const Grid& grid) {
    return !has_repeat(diagonal_of(rule, board), grid);
}

void encode_diagonal(const Rule& rule, const Board& board, GridModel& model) {
    model.all_different(diagonal_of(rule, board));
}

void draw_diagonal(const Rule& rule, const Board& board, Canvas& canvas) {
    const double side = board.side();
    canvas.stroke({{0, is_rising(rule) ? side : 0}, {side, is_rising(rule) ? 0 : side}}, {"#c7d2fe", 0.075});
}

}  // namespace

extern const Kind diagonal{"diagonal",   "Diagonal",     "no digit repeats on a marked diagonal",
                           Takes::slope, diagonal_holds, encode_diagonal,
                           Layer::lines, draw_diagonal};

}  // namespace dlx::sudoku::rules
