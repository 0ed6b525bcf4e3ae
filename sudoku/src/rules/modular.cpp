// Any M cells in a row of the line differ modulo M.

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

auto remainder_by(int modulus) {
    return [modulus](int digit) { return digit % modulus; };
}

bool modular_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return is_cyclic(rule.cells, rule.numbers.front(), remainder_by(rule.numbers.front()), grid);
}

void encode_modular(const Rule& rule, const Board& /*board*/, GridModel& model) {
    make_cyclic(rule.cells, rule.numbers.front(), remainder_by(rule.numbers.front()), model);
}

void draw_modular(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.band(rule.cells, "#8be0d4", "mod " + std::to_string(rule.numbers.front()));
}

void check_modular(const Rule& rule, const Board& /*board*/) { require_range(rule, "modulus", 1, max_side_with_rules); }

}  // namespace

extern const Kind modular{"modular",
                          "Modular",
                          "any # cells in a row of a turquoise line leave different remainders when divided by #",
                          Takes::number_and_cells,
                          modular_holds,
                          encode_modular,
                          Layer::lines,
                          draw_modular,
                          check_modular};

}  // namespace dlx::sudoku::rules
