// Consecutive digits in any order, with no repeat.

#include <algorithm>

#include "model/digit_sets.hpp"
#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

bool renban_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const auto [low, high] = std::ranges::minmax(digits_in(rule.cells, grid));
    return !has_repeat(rule.cells, grid) && high - low + 1 == std::ssize(rule.cells);
}

void encode_renban(const Rule& rule, const Board& board, Model& model) {
    const int size = static_cast<int>(rule.cells.size());
    std::vector<DigitSet> runs;
    for (int low = 1; low + size - 1 <= board.side(); ++low) runs.push_back(digits_from(low, low + size - 1));
    hold_one_of(rule.cells, runs, model);
}

void draw_renban(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.band(rule.cells, "#f0abfc", "renban");
}

}  // namespace

extern const Kind renban{"renban",      "Renban",     Takes::cells, renban_holds,
                         encode_renban, Layer::lines, draw_renban,  require_distinct_cells};

}  // namespace dlx::sudoku::rules
