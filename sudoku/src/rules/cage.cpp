// A killer's cage: no repeat, and a sum unless that is 0. A cell that is named twice counts twice in the sum.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

Cells each_once(Cells cells) {
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

bool cage_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const int sum = rule.numbers.front();
    return !has_repeat(each_once(rule.cells), grid) && (sum == 0 || sum_in(rule.cells, grid) == sum);
}

void encode_cage(const Rule& rule, const Board& /*board*/, GridModel& model) {
    model.all_different(each_once(rule.cells));
    if (rule.numbers.front() != 0) model.equate(rule.cells, {}, rule.numbers.front());
}

void draw_cage(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.cage(rule.cells, rule.numbers.front() == 0 ? "" : std::to_string(rule.numbers.front()));
}

void check_cage(const Rule& rule, const Board& board) {
    if (rule.numbers.front() != 0) require_sum(rule, board, rule.cells.size());
}

}  // namespace

extern const Kind cage{"cage",
                       "Cage",
                       "no digit repeats within a black dashed border, and a number in its corner is their sum",
                       Takes::number_and_cells,
                       cage_holds,
                       encode_cage,
                       Layer::marks,
                       draw_cage,
                       check_cage};

}  // namespace dlx::sudoku::rules
