// The 2×2 block with this top left cell holds the digits, each at least as often as it is listed.

#include <algorithm>
#include <set>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

Cells quad_block(const Rule& rule, const Board& board) {
    return board.block(board.row(rule.cells.front()), board.column(rule.cells.front()), 2, 2);
}

bool quad_holds(const Rule& rule, const Board& board, const Grid& grid) {
    const std::vector<int> digits = digits_in(quad_block(rule, board), grid);
    return std::ranges::all_of(rule.numbers, [&](int digit) {
        return std::ranges::count(digits, digit) >= std::ranges::count(rule.numbers, digit);
    });
}

void encode_quad(const Rule& rule, const Board& board, GridModel& grid) {
    const Variables block = grid.digits_in(quad_block(rule, board));
    for (const int digit : std::set(rule.numbers.begin(), rule.numbers.end()))
        grid.model().occurs(block, {digit}, {std::ranges::count(rule.numbers, digit), Total::any});
    grid.model().occurs(block, {rule.numbers.begin(), rule.numbers.end()}, {std::ssize(rule.numbers), Total::any});
}

void draw_quad(const Rule& rule, const Board& board, Canvas& canvas) {
    const Point middle = canvas.between(rule.cells.front(), quad_block(rule, board).back());
    canvas.circle(middle, 0.28, Canvas::paper, {Canvas::ink, 0.03});
    std::vector<std::string> rows(rule.numbers.size() > 2 ? 2 : 1);
    for (std::size_t at = 0; at < rule.numbers.size(); ++at) {
        rows[at / 2] += (at % 2 == 1 ? " " : "") + std::to_string(rule.numbers[at]);
    }
    const double size = board.side() > 9 ? 0.15 : 0.21;
    canvas.text({middle.x, middle.y - (rows.size() > 1 ? 0.1 : 0)}, size, rows.front());
    if (rows.size() > 1) canvas.text({middle.x, middle.y + 0.11}, size, rows.back());
}

void check_quad(const Rule& rule, const Board& board) {
    const Cell corner = rule.cells.front();
    if (!board.has(board.row(corner) + 1, board.column(corner) + 1)) {
        throw Error("quad needs the top left cell of a 2x2 block, and " + cell_name(corner, board.shape) + " is none");
    }
    if (rule.numbers.size() > 4) throw Error("quad takes at most 4 digits");
    require_range(rule, "digits", 1, board.side());
}

}  // namespace

extern const Kind quad{"quad",    "Quad",    Takes::cell_and_digits, quad_holds, encode_quad, Layer::marks,
                       draw_quad, check_quad};

}  // namespace dlx::sudoku::rules
