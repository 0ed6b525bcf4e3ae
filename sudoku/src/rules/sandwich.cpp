// The sum of the digits between the lowest and the highest of a row or column.

#include <algorithm>
#include <numeric>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"
#include "rules/stretches.hpp"

namespace dlx::sudoku::rules {
namespace {

bool sandwich_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<int> digits = digits_in(rule.cells, grid);
    const auto low = std::ranges::min_element(digits);
    const auto high = std::ranges::max_element(digits);
    return (low == high ? 0 : std::accumulate(std::min(low, high) + 1, std::max(low, high), 0)) == rule.numbers.front();
}

void encode_sandwich(const Rule& rule, const Board& board, GridModel& model) {
    constexpr int before = 0, inside = 1;
    const auto read = [&](int phase, int digit) -> Reading {
        if (digit != board.shape.lowest() && digit != board.shape.highest()) return {phase, phase == inside};
        return {phase == before ? inside : past_stretch, false};
    };
    if (board.side() >= 2) sum_stretch(rule.cells, read, rule.numbers.front(), model);
}

void draw_sandwich(const Rule& rule, const Board& board, Canvas& canvas) { canvas.clue(rule, board, "sandwich"); }

void check_sandwich(const Rule& rule, const Board& board) {
    require_sum(rule, board, 0, std::max(0, triangle(board.shape.highest() - 1) - board.shape.lowest()));
}

}  // namespace

extern const Kind sandwich{"sandwich",
                           "Sandwich",
                           "a clue is the sum of the digits between the lowest and the highest of its row or column",
                           Takes::number_and_line,
                           sandwich_holds,
                           encode_sandwich,
                           Layer::margin,
                           draw_sandwich,
                           check_sandwich};

}  // namespace dlx::sudoku::rules
