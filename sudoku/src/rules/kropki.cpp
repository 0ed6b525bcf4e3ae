// Dots: digits differ by 1 across a white one, and one is twice the other across a black one, unless the dot has
// another number. If the dots are strict, no other touching pair would suit them.

#include <cstdlib>

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

Suit white_suit(const Rule& rule, const Board& /*board*/) {
    return
        [gap = rule.numbers.empty() ? 1 : rule.numbers[0]](int one, int other) { return std::abs(one - other) == gap; };
}

Suit black_suit(const Rule& rule, const Board& /*board*/) {
    return [times = rule.numbers.empty() ? 2 : rule.numbers[0]](int one, int other) {
        return one == times * other || other == times * one;
    };
}

template <auto&... suits>
Suit none_of(const Rule& rule, const Board& board) {
    return [&](int one, int other) { return !(suits(rule, board)(one, other) || ...); };
}

using White = Pairwise<touching_pairs, white_suit>;
using Black = Pairwise<touching_pairs, black_suit>;
using NoWhite = Pairwise<unmarked_pairs, none_of<white_suit>>;
using NoBlack = Pairwise<unmarked_pairs, none_of<black_suit>>;
using NoDot = Pairwise<unmarked_pairs, none_of<white_suit, black_suit>>;

template <const std::string_view& fill>
void draw_dot(const Rule& rule, const Board& board, Canvas& canvas) {
    for (const auto& [one, other] : board.touching(rule.cells)) {
        canvas.circle(canvas.between(one, other), rule.numbers.empty() ? 0.11 : 0.15, fill, {Canvas::ink, 0.03});
        for (const int number : rule.numbers) {
            canvas.text(canvas.between(one, other), 0.2, std::to_string(number),
                        fill == Canvas::ink ? Canvas::paper : Canvas::ink);
        }
    }
}

void check_numbered_dot(const Rule& rule, const Board& board) {
    require_touching_cells(rule, board);
    require_range(rule, "number", 1, max_side_with_rules);
}

constexpr Marks any_dot{"white-dot", "black-dot", "difference", "ratio"};

}  // namespace

extern const Kind white_dot{"white-dot",
                            "WhiteDot",
                            "digits differ by 1 across a white dot",
                            Takes::cells,
                            White::holds,
                            White::encode,
                            Layer::marks,
                            draw_dot<Canvas::paper>,
                            require_touching_cells};
extern const Kind black_dot{"black-dot",
                            "BlackDot",
                            "one digit is twice the other across a black dot",
                            Takes::cells,
                            Black::holds,
                            Black::encode,
                            Layer::marks,
                            draw_dot<Canvas::ink>,
                            require_touching_cells};
extern const Kind difference{"difference",
                             "",
                             "digits differ by the number in a white dot between them",
                             Takes::number_and_cells,
                             White::holds,
                             White::encode,
                             Layer::marks,
                             draw_dot<Canvas::paper>,
                             check_numbered_dot};
extern const Kind ratio{"ratio",
                        "",
                        "one digit is the other times the number in a black dot between them",
                        Takes::number_and_cells,
                        Black::holds,
                        Black::encode,
                        Layer::marks,
                        draw_dot<Canvas::ink>,
                        check_numbered_dot};
extern const Kind strict_kropki{
    .name = "strict-kropki",
    .iss_name = "StrictKropki",
    .meaning = "cells that share a side differ by 1, or one is twice the other, only across a plain dot",
    .takes = Takes::nothing,
    .holds = NoDot::holds,
    .encode = NoDot::encode,
    .marks = {"white-dot", "black-dot"}};
extern const Kind strict_white{.name = "strict-white",
                               .iss_name = "",
                               .meaning = "cells that share a side differ by 1 only across a dot",
                               .takes = Takes::nothing,
                               .holds = NoWhite::holds,
                               .encode = NoWhite::encode,
                               .marks = any_dot};
extern const Kind strict_black{.name = "strict-black",
                               .iss_name = "",
                               .meaning = "a digit is twice one beside it only across a dot",
                               .takes = Takes::nothing,
                               .holds = NoBlack::holds,
                               .encode = NoBlack::encode,
                               .marks = any_dot};

}  // namespace dlx::sudoku::rules
