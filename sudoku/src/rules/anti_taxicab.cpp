// A digit X is never just X steps from another X, along rows and columns.

#include <cstdlib>

#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

/// The pairs grow as the fourth power of the side.
constexpr int largest_taxicab_side = 16;

/// Calls `visit` with each two cells in different rows and columns, and the steps between them.
void for_each_ride(const Board& board, const auto& visit) {
    for (Cell one = 0; one < board.shape.cell_count(); ++one) {
        for (Cell other = board.cell(board.row(one) + 1, 0); other < board.shape.cell_count(); ++other) {
            const int across = std::abs(board.column(one) - board.column(other));
            const int steps = board.row(other) - board.row(one) + across;
            if (across != 0 && steps <= board.side()) visit(one, other, steps);
        }
    }
}

bool anti_taxicab_holds(const Rule& /*rule*/, const Board& board, const Grid& grid) {
    bool holds = true;
    for_each_ride(board, [&](Cell one, Cell other, int steps) {
        holds = holds && (digit_in(one, grid) != steps || digit_in(other, grid) != steps);
    });
    return holds;
}

void encode_anti_taxicab(const Rule& /*rule*/, const Board& board, GridModel& model) {
    for_each_ride(board, [&](Cell one, Cell other, int steps) {
        if (model.most_different({one, other}) == 2) return;
        model.relate(one, other, [steps](int first, int second) { return first != steps || second != steps; });
    });
}

void check_anti_taxicab(const Rule& /*rule*/, const Board& board) {
    if (board.shape.lowest() == 0 || board.side() > largest_taxicab_side)
        throw Error("anti-taxicab needs digits from 1, up to at most " + std::to_string(largest_taxicab_side));
}

}  // namespace

extern const Kind anti_taxicab{"anti-taxicab",
                               "AntiTaxicab",
                               "a digit X is never just X steps from another X, along rows and columns",
                               Takes::nothing,
                               anti_taxicab_holds,
                               encode_anti_taxicab,
                               Layer::caption,
                               nullptr,
                               check_anti_taxicab};

}  // namespace dlx::sudoku::rules
