// The digits rise from the bulb: strictly, or on a slow thermometer never falling.

#include <functional>

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

using Rising = Pairwise<neighbours, always<std::less<>>>;
using NotFalling = Pairwise<neighbours, always<std::less_equal<>>>;

constexpr std::string_view thermo_grey = "#d4d4d8", thermo_blue = "#bfdbfe";

template <const std::string_view& colour>
void draw_thermo(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.line(rule.cells, {colour, 0.28});
    canvas.circle(canvas.centre(rule.cells.front()), 0.38, colour);
}

}  // namespace

extern const Kind thermo{"thermo",
                         "Thermo",
                         "the digits on a grey thermometer rise from its bulb",
                         Takes::cells,
                         Rising::holds,
                         Rising::encode,
                         Layer::bulbs,
                         draw_thermo<thermo_grey>};
extern const Kind slow_thermo{"slow-thermo",
                              "",
                              "the digits on a blue thermometer rise from its bulb or stay the same",
                              Takes::cells,
                              NotFalling::holds,
                              NotFalling::encode,
                              Layer::bulbs,
                              draw_thermo<thermo_blue>};

}  // namespace dlx::sudoku::rules
