// Cells that are odd, or even.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

template <int remainder>
bool parity_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return std::ranges::all_of(digits_in(rule.cells, grid), [](int digit) { return digit % 2 == remainder; });
}

template <int remainder>
void encode_parity(const Rule& rule, const Board& /*board*/, GridModel& model) {
    for (const Cell cell : rule.cells) model.allow(cell, [](int digit) { return digit % 2 == remainder; });
}

template <int remainder>
void draw_parity(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    constexpr std::string_view grey = "#d1d5db";
    for (const Cell cell : rule.cells)
        remainder == 0 ? canvas.square(cell, 0.72, grey) : canvas.circle(canvas.centre(cell), 0.38, grey);
}

}  // namespace

extern const Kind odd{"odd",
                      "",
                      "a grey circle holds an odd digit",
                      Takes::cells,
                      parity_holds<1>,
                      encode_parity<1>,
                      Layer::bulbs,
                      draw_parity<1>};
extern const Kind even{"even",
                       "",
                       "a grey square holds an even digit",
                       Takes::cells,
                       parity_holds<0>,
                       encode_parity<0>,
                       Layer::bulbs,
                       draw_parity<0>};

}  // namespace dlx::sudoku::rules
