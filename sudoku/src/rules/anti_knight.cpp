// No equal digits a knight's move apart.

#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

Pairs knight_moves(const Board& board) { return board.pairs({{1, -2}, {1, 2}, {2, -1}, {2, 1}}); }

bool anti_knight_holds(const Rule& /*rule*/, const Board& board, const Grid& grid) {
    return all_suit(knight_moves(board), std::not_equal_to(), grid);
}

void encode_anti_knight(const Rule& /*rule*/, const Board& board, GridModel& model) {
    for (const auto& [one, other] : knight_moves(board)) model.all_different({one, other});
}

}  // namespace

extern const Kind anti_knight{"anti-knight",  "AntiKnight",      "equal digits are never a knight's move apart",
                              Takes::nothing, anti_knight_holds, encode_anti_knight};

}  // namespace dlx::sudoku::rules
