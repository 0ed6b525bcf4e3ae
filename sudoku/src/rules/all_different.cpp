// No repeat among some cells.

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

bool all_different_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return !has_repeat(rule.cells, grid);
}

void encode_all_different(const Rule& rule, const Board& /*board*/, GridModel& model) {
    model.all_different(rule.cells);
}

void draw_all_different(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.outline(rule.cells, 0.05, {"#0d9488", 0.04});
}

}  // namespace

extern const Kind all_different{"all-different", "AllDifferent",      "no digit repeats within an extra region",
                                Takes::cells,    all_different_holds, encode_all_different,
                                Layer::lines,    draw_all_different,  require_distinct_cells};

}  // namespace dlx::sudoku::rules
