// The sum of the first X digits of a row or column, where X is the first.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"
#include "rules/stretches.hpp"

namespace dlx::sudoku::rules {
namespace {

bool x_sum_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const Cells first(rule.cells.begin(), rule.cells.begin() + digit_in(rule.cells.front(), grid));
    return sum_in(first, grid) == rule.numbers.front();
}

/// After the first digit, the phase is how many more count.
void encode_x_sum(const Rule& rule, const Board& /*board*/, GridModel& model) {
    const auto read = [](int phase, int digit) -> Reading {
        const int left = std::max((phase == 0 ? digit : phase) - 1, 0);
        return {left == 0 ? past_stretch : left, true};
    };
    sum_stretch(rule.cells, read, rule.numbers.front(), model);
}

void draw_x_sum(const Rule& rule, const Board& board, Canvas& canvas) { canvas.clue(rule, board, "x-sum"); }

void check_x_sum(const Rule& rule, const Board& board) { require_sum(rule, board, 1, triangle(board.shape.highest())); }

}  // namespace

extern const Kind x_sum{"x-sum",
                        "XSum",
                        "a clue is the sum of the first X digits from there, where X is the first",
                        Takes::line_and_ends,
                        x_sum_holds,
                        encode_x_sum,
                        Layer::margin,
                        draw_x_sum,
                        check_x_sum};

}  // namespace dlx::sudoku::rules
