// No two digits of the line are equal or consecutive.

#include <cstdlib>

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

bool are_distant(int one, int other) { return std::abs(one - other) > 1; }

bool nabner_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return all_suit(among(rule.cells), are_distant, grid);
}

void encode_nabner(const Rule& rule, const Board& /*board*/, GridModel& model) {
    make_all_suit(rule.cells, are_distant, model);
}

void draw_nabner(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.band(rule.cells, "#fde047", "nabner");
}

}  // namespace

extern const Kind nabner{"nabner",     "",           "no two digits anywhere on a yellow line are equal or consecutive",
                         Takes::cells, nabner_holds, encode_nabner,
                         Layer::lines, draw_nabner,  require_distinct_cells};

}  // namespace dlx::sudoku::rules
