// How many digits of a row or column exceed all before them.

#include <algorithm>

#include "model/automaton.hpp"
#include "rules/canvas.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

bool skyscraper_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    int seen = 0;
    int highest = 0;
    for (const int digit : digits_in(rule.cells, grid)) {
        if (digit > highest) ++seen;
        highest = std::max(highest, digit);
    }
    return seen == rule.numbers.front();
}

/// A state is how many have been seen, and the highest of them.
void encode_skyscraper(const Rule& rule, const Board& board, Model& model) {
    const int side = board.side();
    const auto state_of = [&](int seen, int highest) { return seen * (side + 1) + highest; };
    const auto step = [&](int place, int state, int digit) -> std::optional<int> {
        const int seen = state / (side + 1);
        const int highest = state % (side + 1);
        // The digits so far differ, so the highest is at least as high as they are many.
        if (digit == highest || std::max(digit, highest) <= place) return std::nullopt;
        return digit > highest ? state_of(seen + 1, digit) : state;
    };
    accept(rule.cells, {step, [&](int state) { return state == state_of(rule.numbers.front(), side); }}, model);
}

void draw_skyscraper(const Rule& rule, const Board& board, Canvas& canvas) { canvas.clue(rule, board, "seen"); }

void check_skyscraper(const Rule& rule, const Board& board) { require_range(rule, "count", 1, board.side()); }

}  // namespace

extern const Kind skyscraper{"skyscraper",      "Skyscraper",  Takes::line_and_ends, skyscraper_holds,
                             encode_skyscraper, Layer::margin, draw_skyscraper,      check_skyscraper};

}  // namespace dlx::sudoku::rules
