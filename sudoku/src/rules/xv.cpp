// Digits sum to 10 across an X, and to 5 across a V. If the marks are strict, no other touching pair has either sum.

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

template <int sum>
bool mark_holds(const Rule& rule, const Board& board, const Grid& grid) {
    return all_suit(
        board.touching(rule.cells), [](int one, int other) { return one + other == sum; }, grid);
}

template <int sum>
void encode_mark(const Rule& rule, const Board& board, GridModel& model) {
    for (const auto& [one, other] : board.touching(rule.cells)) model.equate({one, other}, {}, sum);
}

template <int sum>
void draw_mark(const Rule& rule, const Board& board, Canvas& canvas) {
    for (const auto& [one, other] : board.touching(rule.cells))
        canvas.label(canvas.between(one, other), 0.3, sum == 5 ? "V" : "X");
}

struct NeitherSum {
    bool operator()(int one, int other) const { return one + other != 5 && one + other != 10; }
};

using NoMark = Pairwise<unmarked_pairs, always<NeitherSum>>;

}  // namespace

extern const Kind x_mark{
    "x",          "X",           "digits sum to 10 across an X", Takes::cells, mark_holds<10>, encode_mark<10>,
    Layer::marks, draw_mark<10>, require_touching_cells};
extern const Kind v_mark{"v",          "V",           "digits sum to 5 across a V",
                         Takes::cells, mark_holds<5>, encode_mark<5>,
                         Layer::marks, draw_mark<5>,  require_touching_cells};
extern const Kind strict_xv{.name = "strict-xv",
                            .iss_name = "StrictXV",
                            .meaning = "cells that share a side sum to 5 or 10 only across a V or an X",
                            .takes = Takes::nothing,
                            .holds = NoMark::holds,
                            .encode = NoMark::encode,
                            .marks = {"x", "v"}};

}  // namespace dlx::sudoku::rules
