// The sum of the diagonal that starts at a cell on the edge.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

Cells summed_diagonal(const Rule& rule, const Board& board) {
    return board.ray(rule.cells.front(), board.inward_diagonal(rule.cells.front()));
}

bool little_killer_holds(const Rule& rule, const Board& board, const Grid& grid) {
    return sum_in(summed_diagonal(rule, board), grid) == rule.numbers.front();
}

void encode_little_killer(const Rule& rule, const Board& board, GridModel& model) {
    model.equate(summed_diagonal(rule, board), {}, rule.numbers.front());
}

void draw_little_killer(const Rule& rule, const Board& board, Canvas& canvas) {
    constexpr Pen pen{Canvas::ink, 0.03};
    const Move heading = board.inward_diagonal(rule.cells.front());
    const Point start = canvas.centre(rule.cells.front());
    const auto back = [&](double cells) {
        return Point{start.x - cells * heading.right, start.y - cells * heading.down};
    };
    // Where a row or column has its own clue, the number moves to the line between that and the next.
    const bool is_crowded = std::ranges::any_of(board.rules, [&](const Rule& other) {
        if (kind_of(other).layer != Layer::margin || other.cells.size() < 2) return false;
        const Point place = canvas.centre(other.cells[0]).toward(canvas.centre(other.cells[1]), -1);
        return place.x == back(1).x && place.y == back(1).y;
    });
    Point place = back(1.05);
    if (is_crowded) heading.down == heading.right ? place.y = back(0.45).y : place.x = back(0.45).x;
    canvas.text(place, is_crowded ? 0.24 : 0.36, std::to_string(rule.numbers.front()));
    canvas.stroke({back(0.82), back(0.58)}, pen);
    canvas.arrowhead(back(0.82), back(0.58), 0.1, pen);
}

void check_little_killer(const Rule& rule, const Board& board) {
    const Cell start = rule.cells.front();
    const auto is_edge = [&](int line) { return line == 0 || line == board.side() - 1; };
    if (!is_edge(board.row(start)) && !is_edge(board.column(start)))
        throw Error("little-killer starts on the edge, and not at " + cell_name(start, board.shape));
    require_sum(rule, board, summed_diagonal(rule, board).size());
}

}  // namespace

extern const Kind little_killer{"little-killer",
                                "LittleKiller",
                                "a number outside the grid is the sum of the diagonal that its arrow points along",
                                Takes::number_and_cell,
                                little_killer_holds,
                                encode_little_killer,
                                Layer::margin,
                                draw_little_killer,
                                check_little_killer};

}  // namespace dlx::sudoku::rules
