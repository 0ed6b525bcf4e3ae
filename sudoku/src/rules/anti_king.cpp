// No equal digits a king's move apart.

#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

bool anti_king_holds(const Rule& /*rule*/, const Board& board, const Grid& grid) {
    return all_suit(board.pairs({{0, 1}, {1, -1}, {1, 0}, {1, 1}}), std::not_equal_to(), grid);
}

void encode_anti_king(const Rule& /*rule*/, const Board& board, GridModel& model) {
    for (const Cells& square : board.squares()) model.all_different(square);
}

}  // namespace

extern const Kind anti_king{"anti-king",    "AntiKing",      "equal digits are never a king's move apart",
                            Takes::nothing, anti_king_holds, encode_anti_king};

}  // namespace dlx::sudoku::rules
