// The sum of the first X digits of a row or column, where X is the first.

#include <bit>

#include "model/digit_sets.hpp"
#include "model/sums.hpp"
#include "rules/canvas.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

bool x_sum_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const Cells first(rule.cells.begin(), rule.cells.begin() + grid.cells()[rule.cells.front()]);
    return sum_in(first, grid) == rule.numbers.front();
}

/// X flags the cells that count, and their digits are one of the sets that have the sum and hold their own size.
void encode_x_sum(const Rule& rule, const Board& board, Model& model) {
    const int side = board.side();
    const Variable length = Model::digit_in(rule.cells.front());
    std::vector<Variable> places;
    std::vector<Variable> counts;
    for (int at = 0; at < side; ++at) {
        places.push_back(model.place_in(rule.cells, at + 1));
        counts.push_back(model.add_variable(0, 1));
        model.relate(length, counts.back(), [&](int x, int flag) { return (at < x) == (flag == 1); });
    }

    const std::vector<Variable> shares = shares_of_flagged(places, counts, model);
    const auto sets = sets_with_sum(digits_from(1, side), rule.numbers.front());
    if (!sets) return add_up(shares, rule.numbers.front(), model);
    model.begin_choice();
    for (const DigitSet set : *sets) {
        std::vector<Assignment> row = shares_of(set, shares);
        row.push_back({length, std::popcount(set)});
        if (has_digit(set, std::popcount(set))) model.allow(row);
    }
}

void draw_x_sum(const Rule& rule, const Board& board, Canvas& canvas) { canvas.clue(rule, board, "x-sum"); }

void check_x_sum(const Rule& rule, const Board& board) { require_range(rule, "sum", 1, triangle(board.side())); }

}  // namespace

extern const Kind x_sum{"x-sum",      "XSum",        Takes::line_and_ends, x_sum_holds,
                        encode_x_sum, Layer::margin, draw_x_sum,           check_x_sum};

}  // namespace dlx::sudoku::rules
