#include "rules/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "common/svg.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku {
namespace {

std::string style_of(std::string_view fill, Pen pen = {}) {
    std::string style = "fill=\"" + std::string(fill) + '"';
    if (pen.width == 0) return style;
    style +=
        " stroke=\"" + std::string(pen.colour) + "\" stroke-width=\"" + Svg::fixed(pen.width * Canvas::pitch) + '"';
    return style +
           (pen.is_dashed ? R"( stroke-dasharray="3 2")" : R"( stroke-linecap="round" stroke-linejoin="round")");
}

}  // namespace

Point Point::step_toward(Point other, double length) const {
    const double distance = std::hypot(other.x - x, other.y - y);
    return distance == 0 ? *this : toward(other, length / distance);
}

Point Canvas::centre(Cell cell) const {
    const int row = static_cast<int>(cell) / side_;
    return {static_cast<int>(cell) % side_ + 0.5, row + 0.5};
}

std::string Canvas::coordinates(Point point) const { return Svg::fixed(at(point.x)) + ' ' + Svg::fixed(at(point.y)); }

void Canvas::stroke(const std::vector<Point>& points, Pen pen) {
    std::string data;
    for (const Point point : points) data += (data.empty() ? 'M' : 'L') + coordinates(point);
    svg_.path(data, style_of("none", pen));
}

void Canvas::line(const Cells& cells, Pen pen) {
    std::vector<Point> points;
    for (const Cell cell : cells) points.push_back(centre(cell));
    stroke(points, pen);
}

void Canvas::band(const Cells& cells, std::string_view colour, std::string_view tag) {
    line(cells, {colour, 0.2});
    const Point first = centre(cells.front());
    text({first.x, first.y + 0.37}, 0.15, tag);
}

void Canvas::circle(Point centre, double radius, std::string_view fill, Pen rim) {
    svg_.circle(at(centre.x), at(centre.y), pitch * radius, style_of(fill, rim));
}

void Canvas::arrowhead(Point tail, Point tip, double length, Pen pen) {
    const Point base = tip.step_toward(tail, length);
    const Point across{0.8 * (tip.y - base.y), 0.8 * (base.x - tip.x)};
    stroke({{base.x + across.x, base.y + across.y}, tip, {base.x - across.x, base.y - across.y}}, pen);
}

void Canvas::shade(const Cells& cells, std::string_view colour) {
    for (const Cell cell : cells) {
        svg_.rect(at(centre(cell).x - 0.5), at(centre(cell).y - 0.5), pitch, pitch, style_of(colour));
    }
}

void Canvas::outline(const Cells& cells, double inset, Pen pen) {
    const auto is_in = [&](int row, int column) {
        return column >= 0 && column < side_ && std::ranges::count(cells, static_cast<Cell>(row * side_ + column)) != 0;
    };
    std::string data;
    for (const Cell cell : cells) {
        const int row = static_cast<int>(cell) / side_;
        const int column = static_cast<int>(cell) % side_;
        for (const rules::Move out : {rules::Move{-1, 0}, {0, 1}, {1, 0}, {0, -1}}) {
            if (is_in(row + out.down, column + out.right)) continue;
            // An end of this side stops short at an outer corner, and runs over at an inner one.
            for (const int sign : {-1, 1}) {
                const rules::Move along{sign * out.right, -sign * out.down};
                double reach = 0.5 - inset;
                if (is_in(row + along.down, column + along.right)) {
                    reach = is_in(row + along.down + out.down, column + along.right + out.right) ? 0.5 + inset : 0.5;
                }
                data += (sign < 0 ? 'M' : 'L') +
                        coordinates({column + 0.5 + (0.5 - inset) * out.right + reach * along.right,
                                     row + 0.5 + (0.5 - inset) * out.down + reach * along.down});
            }
        }
    }
    svg_.path(data, style_of("none", pen));
}

void Canvas::text(Point centre, double size, std::string_view text) {
    svg_.text(at(centre.x), at(centre.y), pitch * size, text, style_of(ink));
}

void Canvas::label(Point centre, double size, std::string_view text) {
    const double width = size * (0.1 + 0.62 * static_cast<double>(text.size()));
    svg_.rect(at(centre.x - width / 2), at(centre.y - size / 2), pitch * width, pitch * size, style_of(paper));
    this->text(centre, size, text);
}

void Canvas::clue(const Rule& rule, const rules::Board& board, std::string_view tag) {
    // Clues of several kinds at one place stand side by side.
    int before = 0;
    int sharing = 0;
    for (const Rule& other : board.rules) {
        if (rules::kind_of(other).layer != rules::Layer::margin) continue;
        if (&other == &rule) before = sharing;
        if (other.cells == rule.cells) ++sharing;
    }
    const Point first = centre(rule.cells.front());
    Point place = first.step_toward(centre(rule.cells.back()), -0.9);
    const double scale = sharing > 1 ? 1.3 / sharing : 1;
    (place.x == first.x ? place.x : place.y) += (before + 0.5) / sharing - 0.5;
    text(place, 0.42 * scale, std::to_string(rule.numbers.front()));
    text({place.x, place.y + 0.27 * scale}, 0.15 * scale, tag);
}

}  // namespace dlx::sudoku
