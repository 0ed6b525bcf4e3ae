// The inner cells of a line lie strictly between its two ends, or are locked out of that range.

#include <algorithm>
#include <cstdlib>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

bool lies_between(int one, int inner, int other) {
    return std::min(one, other) < inner && inner < std::max(one, other);
}
bool lies_beyond(int one, int inner, int other) { return inner < std::min(one, other) || std::max(one, other) < inner; }

Cells inner_cells(const Rule& rule) { return {rule.cells.begin() + 1, rule.cells.end() - 1}; }

bool all_lie(bool (&placing)(int, int, int), const Rule& rule, const Grid& grid) {
    return std::ranges::all_of(digits_in(inner_cells(rule), grid), [&](int digit) {
        return placing(digit_in(rule.cells.front(), grid), digit, digit_in(rule.cells.back(), grid));
    });
}

bool between_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return all_lie(lies_between, rule, grid);
}

/// `rises` is 1 if the digit goes up by at least `gap` from the one cell to the other, and 0 if it goes down so far.
void step_by(Cell from, Cell to, Value gap, Variable rises, GridModel& grid) {
    grid.model().relate({grid.digit_in(from), grid.digit_in(to), rises}, [gap](std::span<const Value> row) {
        return (row[2] == 1 ? row[1] - row[0] : row[0] - row[1]) >= gap;
    });
}

void encode_between(const Rule& rule, const Board& /*board*/, GridModel& model) {
    const Cells inner = inner_cells(rule);
    if (inner.empty() || model.is_conditional()) {
        for (const Cell cell : inner) model.relate(rule.cells.front(), cell, rule.cells.back(), lies_between);
        return;
    }
    const Variable rises = model.model().variable(0, 1);
    const auto different = static_cast<Value>(model.most_different(inner));
    step_by(rule.cells.front(), rule.cells.back(), different + 1, rises, model);
    for (const Cell cell : inner) {
        step_by(rule.cells.front(), cell, 1, rises, model);
        step_by(cell, rule.cells.back(), 1, rises, model);
    }
}

void draw_between(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.dumbbell(rule.cells, {"#94a3b8", 0.07});
}

constexpr int usual_lockout = 4;

Suit ends_apart(const Rule& rule) {
    return [least = std::max(rule.numbers.front(), 1)](int one, int other) { return std::abs(one - other) >= least; };
}

bool lockout_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return ends_apart(rule)(digit_in(rule.cells.front(), grid), digit_in(rule.cells.back(), grid)) &&
           all_lie(lies_beyond, rule, grid);
}

void encode_lockout(const Rule& rule, const Board& /*board*/, GridModel& model) {
    const Suit apart = ends_apart(rule);
    model.relate(rule.cells.front(), rule.cells.back(), apart);
    for (const Cell cell : inner_cells(rule)) {
        model.relate(rule.cells.front(), cell, rule.cells.back(), [&](int one, int inner, int other) {
            return apart(one, other) && lies_beyond(one, inner, other);
        });
    }
}

void draw_lockout(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.dumbbell(rule.cells, {"#60a5fa", 0.06}, true);
    const Point first_step = canvas.between(rule.cells[0], rule.cells[1]);
    if (rule.numbers.front() != usual_lockout) canvas.label(first_step, 0.2, std::to_string(rule.numbers.front()));
}

void check_lockout(const Rule& rule, const Board& board) {
    require_cells<2>(rule, board);
    require_range(rule, "difference", 0, max_side_with_rules);
}

}  // namespace

extern const Kind between{
    "between",    "Between",     "the digits on a grey line lie strictly between those in its two circles",
    Takes::cells, between_holds, encode_between,
    Layer::lines, draw_between,  require_cells<2>};
extern const Kind lockout{
    "lockout",
    "Lockout",
    "the two diamonds of a line differ by at least #, and its other digits are above both or below both",
    Takes::number_and_cells,
    lockout_holds,
    encode_lockout,
    Layer::bulbs,
    draw_lockout,
    check_lockout,
    usual_lockout};

}  // namespace dlx::sudoku::rules
