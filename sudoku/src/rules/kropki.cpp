// Dots: digits differ by 1 across a white one, and one is twice the other across a black one. If the dots are strict,
// no other touching pair would suit either.

#include <cstdlib>

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

bool suits_white(int one, int other) { return std::abs(one - other) == 1; }
bool suits_black(int one, int other) { return one == 2 * other || other == 2 * one; }
bool suits_no_dot(int one, int other) { return !suits_white(one, other) && !suits_black(one, other); }

template <bool (&suit)(int, int)>
bool dot_holds(const Rule& rule, const Board& board, const Grid& grid) {
    return all_suit(board.touching(rule.cells), suit, grid);
}

template <bool (&suit)(int, int)>
void encode_dot(const Rule& rule, const Board& board, GridModel& model) {
    make_suit(board.touching(rule.cells), suit, model);
}

template <const std::string_view& fill>
void draw_dot(const Rule& rule, const Board& board, Canvas& canvas) {
    for (const auto& [one, other] : board.touching(rule.cells)) {
        canvas.circle(canvas.between(one, other), 0.11, fill, {Canvas::ink, 0.03});
    }
}

bool strict_kropki_holds(const Rule& rule, const Board& board, const Grid& grid) {
    return all_suit(unmarked_pairs(rule, board), suits_no_dot, grid);
}

void encode_strict_kropki(const Rule& rule, const Board& board, GridModel& model) {
    make_suit(unmarked_pairs(rule, board), suits_no_dot, model);
}

}  // namespace

extern const Kind white_dot{"white-dot",
                            "WhiteDot",
                            Takes::cells,
                            dot_holds<suits_white>,
                            encode_dot<suits_white>,
                            Layer::marks,
                            draw_dot<Canvas::paper>,
                            require_touching_cells};
extern const Kind black_dot{"black-dot",
                            "BlackDot",
                            Takes::cells,
                            dot_holds<suits_black>,
                            encode_dot<suits_black>,
                            Layer::marks,
                            draw_dot<Canvas::ink>,
                            require_touching_cells};
extern const Kind strict_kropki{.name = "strict-kropki",
                                .iss_name = "StrictKropki",
                                .takes = Takes::nothing,
                                .holds = strict_kropki_holds,
                                .encode = encode_strict_kropki,
                                .marks = {"white-dot", "black-dot"}};

}  // namespace dlx::sudoku::rules
