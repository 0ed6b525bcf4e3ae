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

double letters_in(std::string_view text) {
    return static_cast<double>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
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
    this->tag(cells.front(), tag);
}

void Canvas::dumbbell(const Cells& cells, Pen pen, bool has_diamonds) {
    constexpr std::string_view fill = "#f1f5f9";
    constexpr double reach = 0.44;
    line(cells, pen);
    for (const Cell end : {cells.front(), cells.back()}) {
        const auto [x, y] = centre(end);
        if (!has_diamonds) circle({x, y}, 0.38, fill, pen);
        if (!has_diamonds) continue;
        std::string data;
        for (const Point tip : {Point{x - reach, y}, {x, y - reach}, {x + reach, y}, {x, y + reach}})
            data += (data.empty() ? 'M' : 'L') + coordinates(tip);
        svg_.path(data += 'Z', style_of(fill, pen));
    }
}

void Canvas::arrow(const Cells& cells, double start, Pen pen) {
    std::vector<Point> points;
    for (const Cell cell : cells) points.push_back(centre(cell));
    const Point before_tip = points[points.size() - 2];
    points.front() = points.front().step_toward(points[1], start);
    points.back() = points.back().step_toward(before_tip, -0.15);
    stroke(points, pen);
    arrowhead(before_tip, points.back(), 0.18, {pen.colour, pen.width});
}

void Canvas::square(Cell cell, double side, std::string_view fill) {
    svg_.rect(at(centre(cell).x - side / 2), at(centre(cell).y - side / 2), pitch * side, pitch * side, style_of(fill));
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
    for (const Cell cell : cells) square(cell, 1, colour);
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

void Canvas::cage(const Cells& cells, std::string_view clue, std::string_view colour) {
    outline(cells, 0.1, {colour, 0.025, true});
    if (clue.empty()) return;
    const Point first = centre(std::ranges::min(cells));
    label({first.x - 0.43 + 0.075 * letters_in(clue), first.y - 0.33}, 0.24, clue);
}

void Canvas::tag(Cell cell, std::string_view words) { text({centre(cell).x, centre(cell).y + 0.37}, 0.15, words); }

void Canvas::text(Point centre, double size, std::string_view text, std::string_view colour) {
    svg_.text(at(centre.x), at(centre.y), pitch * size, text, style_of(colour));
}

void Canvas::label(Point centre, double size, std::string_view text) {
    const double width = size * (0.1 + 0.62 * letters_in(text));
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
