// A cell exceeds each later one that touches it.

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

using Greater = Pairwise<touching_pairs, always<std::greater<>>>;

void draw_greater_than(const Rule& rule, const Board& board, Canvas& canvas) {
    for (const auto& [larger, smaller] : board.touching(rule.cells)) {
        const Point tail = canvas.centre(larger);
        canvas.circle(canvas.between(larger, smaller), 0.12, Canvas::paper);
        canvas.arrowhead(tail, tail.toward(canvas.centre(smaller), 0.58), 0.16, {Canvas::ink, 0.04});
    }
}

}  // namespace

extern const Kind greater_than{"greater-than", "GreaterThan",     "a sign between two cells points at the lower digit",
                               Takes::cells,   Greater::holds,    Greater::encode,
                               Layer::marks,   draw_greater_than, require_touching_cells};

}  // namespace dlx::sudoku::rules
