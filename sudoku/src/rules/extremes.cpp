// Cells that are lower, or higher, than all that touch them and are not among them.

#include <algorithm>
#include <functional>

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

/// Each of the cells, with each of those others.
Pairs borders(const Rule& rule, const Board& board) {
    Pairs pairs;
    for (const Cell cell : rule.cells) {
        for (const Move move : {Move{-1, 0}, {0, -1}, {0, 1}, {1, 0}}) {
            const int row = board.row(cell) + move.down, column = board.column(cell) + move.right;
            if (board.has(row, column) && std::ranges::count(rule.cells, board.cell(row, column)) == 0)
                pairs.emplace_back(cell, board.cell(row, column));
        }
    }
    return pairs;
}

using Lowest = Pairwise<borders, always<std::less<>>>;
using Highest = Pairwise<borders, always<std::greater<>>>;

/// The barbs point at the lower digit.
template <bool is_highest>
void draw_extremes(const Rule& rule, const Board& board, Canvas& canvas) {
    canvas.shade(rule.cells, is_highest ? "#fde8d7" : "#dfeaf7");
    for (const auto& [inside, outside] : borders(rule, board)) {
        const Point from = canvas.centre(inside), to = canvas.centre(outside);
        canvas.arrowhead(is_highest ? from : to, from.toward(to, is_highest ? 0.44 : 0.32), 0.11, {Canvas::ink, 0.03});
    }
}

}  // namespace

extern const Kind minimum{"minimum",
                          "",
                          "a shaded cell is lower than its neighbours where its barbs point in",
                          Takes::cells,
                          Lowest::holds,
                          Lowest::encode,
                          Layer::shading,
                          draw_extremes<false>};
extern const Kind maximum{"maximum",
                          "",
                          "a shaded cell is higher than its neighbours where its barbs point out",
                          Takes::cells,
                          Highest::holds,
                          Highest::encode,
                          Layer::shading,
                          draw_extremes<true>};

}  // namespace dlx::sudoku::rules
