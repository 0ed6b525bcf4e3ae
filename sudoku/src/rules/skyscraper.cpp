// How many digits of a row or column exceed all before them.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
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

/// A state is how many digits have been read, how many of them were seen, and the highest.
void encode_skyscraper(const Rule& rule, const Board& board, GridModel& model) {
    const int side = board.side(), base = side + 1;
    const auto state_of = [&](int place, int seen, int highest) { return (place * base + seen) * base + highest; };
    const auto step = [&](int state, int digit) -> std::optional<int> {
        const int place = state / base / base, seen = state / base % base, highest = state % base;
        // The digits so far differ, so the highest is at least as high as they are many.
        if (digit == highest || std::max(digit, highest) <= place) return std::nullopt;
        if (digit < highest) return state_of(place + 1, seen, highest);
        return seen < rule.numbers.front() ? std::optional(state_of(place + 1, seen + 1, digit)) : std::nullopt;
    };
    model.accept(rule.cells, step, state_of(side, rule.numbers.front(), side));
}

void draw_skyscraper(const Rule& rule, const Board& board, Canvas& canvas) { canvas.clue(rule, board, "seen"); }

void check_skyscraper(const Rule& rule, const Board& board) { require_range(rule, "count", 1, board.side()); }

}  // namespace

extern const Kind skyscraper{"skyscraper",      "Skyscraper",  Takes::line_and_ends, skyscraper_holds,
                             encode_skyscraper, Layer::margin, draw_skyscraper,      check_skyscraper};

}  // namespace dlx::sudoku::rules
