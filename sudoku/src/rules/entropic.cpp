// Any three cells in a row of the line come from different thirds of 1 to 9.

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

int third_of(int digit) { return (digit - 1) / 3; }

bool entropic_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return is_cyclic(rule.cells, 3, third_of, grid);
}

void encode_entropic(const Rule& rule, const Board& /*board*/, GridModel& model) {
    make_cyclic(rule.cells, 3, third_of, model);
}

void draw_entropic(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.band(rule.cells, "#fdc9a0", "entropic");
}

}  // namespace

extern const Kind entropic{
    "entropic",   "Entropic",     "any three cells in a row of a peach line hold one each of 1-3, 4-6 and 7-9",
    Takes::cells, entropic_holds, encode_entropic,
    Layer::lines, draw_entropic,  require_one_to_nine};

}  // namespace dlx::sudoku::rules
