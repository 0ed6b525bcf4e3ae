// Cages with no repeat that say something else than a sum: one that no digits make, or a balance of digits.

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

bool avoids_sum(DigitSet digits, const Rule& rule) {
    // Bit N says that some of the digits sum to N.
    std::bitset<triangle(max_side_with_rules) + 1> sums = 1;
    for (; digits != 0; digits &= digits - 1) sums |= sums << std::countr_zero(digits);
    return !sums[rule.numbers.front()];
}

bool rellik_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    DigitSet digits = 0;
    for (const int digit : digits_in(rule.cells, grid)) digits |= just(digit);
    return !has_repeat(rule.cells, grid) && avoids_sum(digits, rule);
}

void encode_rellik(const Rule& rule, const Board& /*board*/, GridModel& model) {
    const auto may_join = [&](DigitSet set, int digit) { return avoids_sum(set | just(digit), rule); };
    if (!model.try_sets(rule.cells, may_join)) throw Error("this rellik-cage has too many sets of digits");
}

void draw_rellik(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.cage(rule.cells, "≠" + std::to_string(rule.numbers.front()), "#dc2626");
}

void check_rellik(const Rule& rule, const Board& board) {
    require_distinct_cells(rule, board);
    require_range(rule, "sum", 1, triangle(max_side_with_rules));
}

/// The even digits, the odd, the low and the high. A middle one is neither low nor high.
std::array<std::vector<int>, 4> halves_of(Shape shape) {
    std::array<std::vector<int>, 4> halves;
    for (int digit = shape.lowest(); digit <= shape.highest(); ++digit) {
        const int above_middle = 2 * digit - shape.lowest() - shape.highest();
        halves[digit % 2].push_back(digit);
        if (above_middle != 0) halves[above_middle < 0 ? 2 : 3].push_back(digit);
    }
    return halves;
}

bool equality_holds(const Rule& rule, const Board& board, const Grid& grid) {
    return !has_repeat(rule.cells, grid) &&
           std::ranges::all_of(halves_of(board.shape), [&](const std::vector<int>& half) {
               const auto is_in = [&](int digit) { return std::ranges::count(half, digit) != 0; };
               return 2 * std::ranges::count_if(digits_in(rule.cells, grid), is_in) == std::ssize(rule.cells);
           });
}

void encode_equality(const Rule& rule, const Board& board, GridModel& model) {
    model.all_different(rule.cells);
    for (const std::vector<int>& half : halves_of(board.shape))
        model.occurs(rule.cells, half, std::ssize(rule.cells) / 2);
    const int twice_middle = board.shape.lowest() + board.shape.highest();
    for (const Cell cell : rule.cells) model.allow(cell, [&](int digit) { return 2 * digit != twice_middle; });
}

void draw_equality(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.cage(rule.cells, "=", "#2563eb");
}

void check_equality(const Rule& rule, const Board& board) {
    require_distinct_cells(rule, board);
    if (rule.cells.size() % 2 != 0) throw Error("equality-cage needs an even number of cells");
}

}  // namespace

extern const Kind rellik_cage{
    "rellik-cage",
    "RellikCage",
    "no digit repeats within a red border, and no one or more of them sum to the number after ≠",
    Takes::number_and_cells,
    rellik_holds,
    encode_rellik,
    Layer::marks,
    draw_rellik,
    check_rellik};
extern const Kind equality_cage{"equality-cage",
                                "EqualityCage",
                                "no digit repeats within a border marked =; half are odd and half even, half low and "
                                "half high, and none is the middle digit",
                                Takes::cells,
                                equality_holds,
                                encode_equality,
                                Layer::marks,
                                draw_equality,
                                check_equality};

}  // namespace dlx::sudoku::rules
