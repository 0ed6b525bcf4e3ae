// The digits rise strictly from the bulb.

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

bool thermo_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return all_suit(along(rule.cells), std::less(), grid);
}

void encode_thermo(const Rule& rule, const Board& /*board*/, GridModel& model) {
    make_suit(along(rule.cells), std::less(), model);
}

void draw_thermo(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    constexpr std::string_view grey = "#d4d4d8";
    canvas.line(rule.cells, {grey, 0.28});
    canvas.circle(canvas.centre(rule.cells.front()), 0.38, grey);
}

}  // namespace

extern const Kind thermo{"thermo", "Thermo", Takes::cells, thermo_holds, encode_thermo, Layer::bulbs, draw_thermo};

}  // namespace dlx::sudoku::rules
