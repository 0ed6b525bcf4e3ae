// Neighbours on the line differ by at least so much.

#include <cstdlib>

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

constexpr int german_difference = 5;

Suit far_apart(const Rule& rule, const Board& /*board*/) {
    return [least = rule.numbers.front()](int one, int other) { return std::abs(one - other) >= least; };
}

using Whispering = Pairwise<neighbours, far_apart>;

void draw_whisper(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    const int least = rule.numbers.front();
    canvas.band(rule.cells, least == german_difference ? "#86efac" : "#fcd34d", "whisper " + std::to_string(least));
}

void check_whisper(const Rule& rule, const Board& /*board*/) {
    require_range(rule, "difference", 0, max_side_with_rules);
}

}  // namespace

extern const Kind whisper{"whisper",
                          "Whisper",
                          "neighbours on the line differ by at least #",
                          Takes::number_and_cells,
                          Whispering::holds,
                          Whispering::encode,
                          Layer::lines,
                          draw_whisper,
                          check_whisper,
                          german_difference};

}  // namespace dlx::sudoku::rules
