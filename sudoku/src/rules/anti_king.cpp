// No equal digits a king's move apart.

#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

bool anti_king_holds(const Rule& /*rule*/, const Board& board, const Grid& grid) {
    return all_suit(board.pairs({{0, 1}, {1, -1}, {1, 0}, {1, 1}}), std::not_equal_to(), grid);
}

void encode_anti_king(const Rule& /*rule*/, const Board& board, GridModel& model) {
    for (int top = 0; top + 1 < board.side(); ++top) {
        for (int left = 0; left + 1 < board.side(); ++left) model.all_different(board.block(top, left, 2, 2));
    }
}

}  // namespace

extern const Kind anti_king{"anti-king", "AntiKing", Takes::nothing, anti_king_holds, encode_anti_king};

}  // namespace dlx::sudoku::rules
