// The first cell is the sum of the rest.

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

Cells shaft_of(const Rule& rule) { return {rule.cells.begin() + 1, rule.cells.end()}; }

bool arrow_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return grid.cells()[rule.cells.front()] == sum_in(shaft_of(rule), grid);
}

void encode_arrow(const Rule& rule, const Board& /*board*/, GridModel& model) {
    model.equate(shaft_of(rule), {rule.cells.front()});
}

void draw_arrow(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    constexpr Pen pen{"#6b7280", 0.05};
    constexpr double radius = 0.38;
    std::vector<Point> points;
    for (const Cell cell : rule.cells) points.push_back(canvas.centre(cell));
    canvas.circle(points.front(), radius, "none", pen);
    const Point before_tip = points[points.size() - 2];
    points.front() = points.front().step_toward(points[1], radius);
    points.back() = points.back().step_toward(before_tip, -0.15);
    canvas.stroke(points, pen);
    canvas.arrowhead(before_tip, points.back(), 0.18, pen);
}

void check_arrow(const Rule& rule, const Board& /*board*/) {
    if (rule.cells.size() < 2) throw Error("arrow needs a cell after its circle");
}

}  // namespace

extern const Kind arrow{"arrow",      "Arrow",      Takes::cells, arrow_holds,
                        encode_arrow, Layer::lines, draw_arrow,   check_arrow};

}  // namespace dlx::sudoku::rules
