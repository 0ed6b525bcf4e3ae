// Consecutive digits in any order, with no repeat.

#include <algorithm>
#include <numeric>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

bool renban_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const auto [low, high] = std::ranges::minmax(digits_in(rule.cells, grid));
    return !has_repeat(rule.cells, grid) && high - low + 1 == std::ssize(rule.cells);
}

void encode_renban(const Rule& rule, const Board& board, GridModel& grid) {
    std::vector<std::vector<Value>> runs;
    for (int low = 1; low + std::ssize(rule.cells) - 1 <= board.shape.digit_count(); ++low) {
        std::vector<Value>& run = runs.emplace_back(rule.cells.size());
        std::iota(run.begin(), run.end(), low);
    }
    grid.one_set_of(rule.cells, runs);
}

void draw_renban(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.band(rule.cells, "#f0abfc", "renban");
}

}  // namespace

extern const Kind renban{
    "renban",     "Renban",     "a pink line holds consecutive digits in any order, with no repeat",
    Takes::cells, renban_holds, encode_renban,
    Layer::lines, draw_renban,  require_distinct_cells};

}  // namespace dlx::sudoku::rules
