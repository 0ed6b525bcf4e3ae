// The inner cells lie strictly between the two ends.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

bool between_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<int> digits = digits_in(rule.cells, grid);
    const int low = std::min(digits.front(), digits.back());
    const int high = std::max(digits.front(), digits.back());
    return std::all_of(digits.begin() + 1, digits.end() - 1, [&](int digit) { return low < digit && digit < high; });
}

/// `rises` is 1 if the digit goes up by at least `gap` from the one cell to the other, and 0 if it goes down so far.
void step_by(Cell from, Cell to, Value gap, Variable rises, GridModel& grid) {
    grid.model().relate({grid.digit_in(from), grid.digit_in(to), rises}, [gap](std::span<const Value> row) {
        return (row[2] == 1 ? row[1] - row[0] : row[0] - row[1]) >= gap;
    });
}

void encode_between(const Rule& rule, const Board& /*board*/, GridModel& model) {
    const Cells inner(rule.cells.begin() + 1, rule.cells.end() - 1);
    if (inner.empty()) return;
    const Variable rises = model.model().variable(0, 1);
    const auto different = static_cast<Value>(model.most_different(inner));
    step_by(rule.cells.front(), rule.cells.back(), different + 1, rises, model);
    for (const Cell cell : inner) {
        step_by(rule.cells.front(), cell, 1, rises, model);
        step_by(cell, rule.cells.back(), 1, rises, model);
    }
}

void draw_between(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    constexpr Pen pen{"#94a3b8", 0.07};
    canvas.line(rule.cells, pen);
    for (const Cell end : {rule.cells.front(), rule.cells.back()})
        canvas.circle(canvas.centre(end), 0.38, "#f1f5f9", pen);
}

void check_between(const Rule& rule, const Board& /*board*/) {
    if (rule.cells.size() < 2) throw Error("between needs two ends");
}

}  // namespace

extern const Kind between{"between",      "Between",    Takes::cells, between_holds,
                          encode_between, Layer::lines, draw_between, check_between};

}  // namespace dlx::sudoku::rules
