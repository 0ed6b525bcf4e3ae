// Lines whose digits sum to what their circles hold: one at the start, one at each end, or the number in a pill.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

constexpr Pen arrow_pen{"#6b7280", 0.05};
constexpr double circle_radius = 0.38;

Cells shaft_of(const Rule& rule) { return {rule.cells.begin() + 1, rule.cells.end()}; }

bool arrow_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return digit_in(rule.cells.front(), grid) == sum_in(shaft_of(rule), grid);
}

void encode_arrow(const Rule& rule, const Board& /*board*/, GridModel& model) {
    model.equate(shaft_of(rule), {rule.cells.front()});
}

void draw_arrow(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.circle(canvas.centre(rule.cells.front()), circle_radius, "none", arrow_pen);
    canvas.arrow(rule.cells, circle_radius, arrow_pen);
}

bool double_arrow_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return 2 * sum_in({rule.cells.front(), rule.cells.back()}, grid) == sum_in(rule.cells, grid);
}

void encode_double_arrow(const Rule& rule, const Board& /*board*/, GridModel& model) {
    model.equate({rule.cells.begin() + 1, rule.cells.end() - 1}, {rule.cells.front(), rule.cells.back()});
}

void draw_double_arrow(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.dumbbell(rule.cells, {"#db2777", 0.06});
}

constexpr int decimal = 10;

/// In reading order.
Cells pill_of(const Rule& rule) {
    Cells pill(rule.cells.begin(), rule.cells.begin() + rule.numbers.front());
    std::ranges::sort(pill);
    return pill;
}

bool pill_arrow_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<int> figures = digits_in(pill_of(rule), grid);
    int number = 0;
    for (const int figure : figures) number = decimal * number + figure;
    return *std::max_element(figures.begin() + 1, figures.end()) < decimal &&
           number == sum_in(rule.cells, grid) - sum_in(pill_of(rule), grid);
}

void encode_pill_arrow(const Rule& rule, const Board& board, GridModel& model) {
    const Cells pill = pill_of(rule);
    Cells cells(rule.cells.begin() + rule.numbers.front(), rule.cells.end());
    std::vector<Value> weights(cells.size(), 1);
    Value weight = -1;
    for (std::size_t at = pill.size(); at-- > 0; weight *= decimal) {
        cells.push_back(pill[at]);
        weights.push_back(weight);
        if (at > 0 && board.shape.highest() >= decimal)
            model.allow(pill[at], [](int digit) { return digit < decimal; });
    }
    model.weigh(cells, weights, 0);
}

void draw_pill_arrow(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.arrow({rule.cells.begin() + rule.numbers.front() - 1, rule.cells.end()}, 0, arrow_pen);
    canvas.line(pill_of(rule), {arrow_pen.colour, 2 * circle_radius + arrow_pen.width});
    canvas.line(pill_of(rule), {Canvas::paper, 2 * circle_radius - arrow_pen.width});
}

void check_pill_arrow(const Rule& rule, const Board& board) {
    require_range(rule, "pill", 2, 3);
    if (std::ssize(rule.cells) <= rule.numbers.front()) throw Error("pill-arrow needs a cell after its pill");
    for (const auto& [one, next] : along(pill_of(rule))) {
        const int down = board.row(next) - board.row(one), right = board.column(next) - board.column(one);
        if (std::max(down, right) != 1 || right < 0) throw Error("the cells of a pill must follow on, right or down");
    }
}

}  // namespace

extern const Kind arrow{"arrow",      "Arrow",     "the digits on an arrow sum to the one in its circle",
                        Takes::cells, arrow_holds, encode_arrow,
                        Layer::lines, draw_arrow,  require_cells<2>};
extern const Kind double_arrow{
    "double-arrow", "DoubleArrow",      "the digits on a red line have the same sum as the two in its circles",
    Takes::cells,   double_arrow_holds, encode_double_arrow,
    Layer::lines,   draw_double_arrow,  require_cells<3>};
extern const Kind pill_arrow{"pill-arrow",
                             "PillArrow",
                             "the digits on an arrow sum to the number in its pill, read right or down",
                             Takes::number_and_cells,
                             pill_arrow_holds,
                             encode_pill_arrow,
                             Layer::bulbs,
                             draw_pill_arrow,
                             check_pill_arrow};

}  // namespace dlx::sudoku::rules
