// Rules made of rules: one of them holds, or all do. A cell's candidates are a rule too, so as to be among them.

#include <algorithm>
#include <set>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

template <bool needs_all>
bool parts_hold(const Rule& rule, const Board& board, const Grid& grid) {
    const auto holds = [&](const Rule& part) { return kind_of(part).holds(part, board, grid); };
    return needs_all ? std::ranges::all_of(rule.parts, holds) : std::ranges::any_of(rule.parts, holds);
}

void encode_any_of(const Rule& rule, const Board& board, GridModel& model) {
    model.any_of(rule.parts.size(),
                 [&](std::size_t at) { kind_of(rule.parts[at]).encode(rule.parts[at], board, model); });
}

void encode_all_of(const Rule& rule, const Board& board, GridModel& model) {
    for (const Rule& part : rule.parts) kind_of(part).encode(part, board, model);
}

void add_cells(const Rule& rule, std::set<Cell>& cells) {
    const bool is_outside = kind_of(rule).layer == Layer::margin;
    cells.insert(rule.cells.begin(), is_outside ? rule.cells.begin() + 1 : rule.cells.end());
    for (const Rule& part : rule.parts) add_cells(part, cells);
}

/// The parts need not hold, so only their cells are shown, and the legend has the rest.
void draw_choice(const Rule& rule, const Board& board, Canvas& canvas) {
    std::set<Cell> cells;
    add_cells(rule, cells);
    canvas.outline({cells.begin(), cells.end()}, 0.16, {"#c026d3", 0.02, true});
    const Point last = canvas.centre(*cells.rbegin());
    canvas.label({last.x + 0.25, last.y + 0.34}, 0.16, '?' + ordinal(rule, board));
}

void check_parts(const Rule& rule, const Board& board) {
    Board within = board;
    within.is_choice = true;
    for (const Rule& part : rule.parts) {
        validate(part, within);
        if (part.cells.empty() && part.parts.empty())
            throw Error(part.name + " is for the whole grid, and cannot be a choice");
        for (const Rule& other : board.rules) {
            if (std::ranges::count(kind_of(other).marks, part.name) != 0)
                throw Error(other.name + " has no meaning where a " + part.name + " is a choice");
        }
    }
}

bool given_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return std::ranges::count(rule.numbers, digit_in(rule.cells.front(), grid)) != 0;
}

void encode_given(const Rule& rule, const Board& /*board*/, GridModel& model) {
    model.allow(rule.cells.front(), [&](int digit) { return std::ranges::count(rule.numbers, digit) != 0; });
}

}  // namespace

extern const Kind any_of{"any-of",      "Or",         "",          Takes::rules, parts_hold<false>,
                         encode_any_of, Layer::lines, draw_choice, check_parts};
extern const Kind all_of{"all-of",      "And",        "",          Takes::rules, parts_hold<true>,
                         encode_all_of, Layer::lines, draw_choice, check_parts};
extern const Kind given_rule{
    "given", "", "", Takes::cell_and_digits, given_holds, encode_given, Layer::caption, nullptr, require_digits};

}  // namespace dlx::sudoku::rules
