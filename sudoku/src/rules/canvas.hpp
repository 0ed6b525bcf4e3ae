#pragma once

#include <string>
#include <string_view>

#include "rules/board.hpp"

namespace dlx {
class Svg;
}  // namespace dlx

namespace dlx::sudoku {

/// In cells, from the top left corner of the grid.
struct Point {
    double x;
    double y;

    /// The point `fraction` of the way to another.
    [[nodiscard]] Point toward(Point other, double fraction) const {
        return {x + fraction * (other.x - x), y + fraction * (other.y - y)};
    }
    /// The same, by a length.
    [[nodiscard]] Point step_toward(Point other, double length) const;
};

/// A colour, and a width in cells.
struct Pen {
    std::string_view colour;
    double width;
    bool is_dashed = false;
};

/// What rules draw themselves on. All lengths are in cells.
class Canvas {
public:
    /// The side of a cell, in the picture's units.
    static constexpr double pitch = 40;
    static constexpr std::string_view ink = "#111827";
    static constexpr std::string_view paper = "#fff";

    /// The grid's corner lies `offset` units from that of the picture, both ways.
    Canvas(Svg& svg, int side, double offset) : svg_(svg), side_(side), offset_(offset) {}

    [[nodiscard]] Point centre(Cell cell) const;
    [[nodiscard]] Point between(Cell one, Cell other) const { return centre(one).toward(centre(other), 0.5); }

    void stroke(const std::vector<Point>& points, Pen pen);
    /// Through the centres.
    void line(const Cells& cells, Pen pen);
    /// A broad line, with a `tag` at its start to name its kind, which a colour alone would not.
    void band(const Cells& cells, std::string_view colour, std::string_view tag);
    /// A line with a ring or a diamond at each end.
    void dumbbell(const Cells& cells, Pen pen, bool has_diamonds = false);
    /// A line with a head. It starts so far from the middle of the first cell.
    void arrow(const Cells& cells, double start, Pen pen);
    void square(Cell cell, double side, std::string_view fill);
    /// A pen of width 0 leaves out the rim.
    void circle(Point centre, double radius, std::string_view fill, Pen rim = {});
    /// The two barbs of an arrow that comes from `tail`.
    void arrowhead(Point tail, Point tip, double length, Pen pen);
    void shade(const Cells& cells, std::string_view colour);
    /// A border that keeps `inset` within the cells.
    void outline(const Cells& cells, double inset, Pen pen);
    /// A dashed border, with any `clue` in its first cell.
    void cage(const Cells& cells, std::string_view clue, std::string_view colour = ink);
    /// Small words at the foot of a cell.
    void tag(Cell cell, std::string_view words);
    void text(Point centre, double size, std::string_view text, std::string_view colour = ink);
    /// Text on a patch of paper.
    void label(Point centre, double size, std::string_view text);
    /// A number beside the first cell of a row or column. A `tag` names its kind.
    void clue(const Rule& rule, const rules::Board& board, std::string_view tag);

private:
    [[nodiscard]] double at(double cells) const { return offset_ + pitch * cells; }
    [[nodiscard]] std::string coordinates(Point point) const;

    Svg& svg_;
    int side_;
    double offset_;
};

}  // namespace dlx::sudoku
