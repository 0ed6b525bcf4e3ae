// Digits are heights, seen along a row or column: how many exceed all before them, or which is the first that does not.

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

/// A state is how many digits were seen, and the highest.
void encode_skyscraper(const Rule& rule, const Board& board, GridModel& model) {
    const int base = board.side() + 1;
    const auto step = [&](int state, int place, int digit) -> std::optional<int> {
        const int seen = state / base, highest = state % base;
        // The digits so far differ, so the highest is at least as high as they are many.
        if ((place > 0 && digit == highest) || std::max(digit, highest) < board.shape.value(place + 1))
            return std::nullopt;
        if (digit <= highest) return state;
        return seen < rule.numbers.front() ? std::optional((seen + 1) * base + digit) : std::nullopt;
    };
    model.accept(rule.cells, step, rule.numbers.front() * base + board.shape.highest());
}

void draw_skyscraper(const Rule& rule, const Board& board, Canvas& canvas) { canvas.clue(rule, board, "seen"); }

void check_skyscraper(const Rule& rule, const Board& board) { require_range(rule, "count", 1, board.side()); }

bool hidden_skyscraper_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<int> digits = digits_in(rule.cells, grid);
    const auto hidden = std::ranges::is_sorted_until(digits);
    return hidden != digits.end() && *hidden == rule.numbers.front();
}

/// Until the hidden digit, a state is one more than the highest.
void encode_hidden_skyscraper(const Rule& rule, const Board& board, GridModel& model) {
    const int hidden = rule.numbers.front(), past = board.side() + 2;
    const auto step = [&](int state, int /*place*/, int digit) -> std::optional<int> {
        if (digit == hidden) return state != past && digit < state ? std::optional(past) : std::nullopt;
        if (state == past) return past;
        return digit >= state ? std::optional(digit + 1) : std::nullopt;
    };
    model.accept(rule.cells, step, past);
}

void draw_hidden_skyscraper(const Rule& rule, const Board& board, Canvas& canvas) {
    canvas.clue(rule, board, "hidden");
}

}  // namespace

extern const Kind skyscraper{
    "skyscraper",         "Skyscraper",     "a clue counts the digits that exceed all before them, seen from there",
    Takes::line_and_ends, skyscraper_holds, encode_skyscraper,
    Layer::margin,        draw_skyscraper,  check_skyscraper};
extern const Kind hidden_skyscraper{"hidden-skyscraper",
                                    "HiddenSkyscraper",
                                    "a clue is the first digit that is hidden behind a higher one, seen from there",
                                    Takes::line_and_ends,
                                    hidden_skyscraper_holds,
                                    encode_hidden_skyscraper,
                                    Layer::margin,
                                    draw_hidden_skyscraper,
                                    require_digits};

}  // namespace dlx::sudoku::rules
