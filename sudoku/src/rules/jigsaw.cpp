// Regions that hold every digit, as the boxes still do. Those that replace the boxes are `Variant::regions`.

#include <algorithm>
#include <array>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

bool jigsaw_holds(const Rule& rule, const Board& board, const Grid& grid) {
    return std::ranges::none_of(board.pieces(rule.numbers),
                                [&](const Cells& piece) { return has_repeat(piece, grid); });
}

void encode_jigsaw(const Rule& rule, const Board& board, GridModel& model) {
    for (const Cells& piece : board.pieces(rule.numbers)) model.all_different(piece);
}

void draw_jigsaw(const Rule& rule, const Board& board, Canvas& canvas) {
    static constexpr std::array tints{"#fee2e2", "#dbeafe", "#dcfce7", "#fef9c3", "#f3e8ff",
                                      "#ffedd5", "#cffafe", "#fce7f3", "#e5e7eb"};
    const std::vector<Cells> pieces = board.pieces(rule.numbers);
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        canvas.shade(pieces[at], tints[at % tints.size()]);
        canvas.outline(pieces[at], 0.06, {"#9ca3af", 0.02});
    }
}

void check_jigsaw(const Rule& rule, const Board& board) {
    require_range(rule, "labels", 1, board.side());
    for (const Cells& piece : board.pieces(rule.numbers)) {
        if (std::ssize(piece) == board.side()) continue;
        throw Error("jigsaw needs " + std::to_string(board.side()) + " regions of as many cells");
    }
}

}  // namespace

extern const Kind jigsaw{"jigsaw",       "Jigsaw",     "each tinted region holds every digit",
                         Takes::labels,  jigsaw_holds, encode_jigsaw,
                         Layer::shading, draw_jigsaw,  check_jigsaw};

}  // namespace dlx::sudoku::rules
