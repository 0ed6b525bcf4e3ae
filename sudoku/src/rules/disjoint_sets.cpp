// No repeat among the cells at the same place in their boxes.

#include <algorithm>

#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

std::vector<Cells> sets_by_place(const Board& board) {
    const Shape boxes = board.boxes();
    if (boxes.box_height() == 1) return {};
    std::vector<Cells> sets(board.side());
    for (Cell cell = 0; cell < boxes.cell_count(); ++cell) {
        const int place =
            board.row(cell) % boxes.box_height() * boxes.box_width() + board.column(cell) % boxes.box_width();
        sets[place].push_back(cell);
    }
    return sets;
}

bool disjoint_sets_holds(const Rule& /*rule*/, const Board& board, const Grid& grid) {
    return std::ranges::none_of(sets_by_place(board), [&](const Cells& set) { return has_repeat(set, grid); });
}

void encode_disjoint_sets(const Rule& /*rule*/, const Board& board, GridModel& model) {
    for (const Cells& set : sets_by_place(board)) model.all_different(set);
}

}  // namespace

extern const Kind disjoint_sets{
    "disjoint-sets", "DisjointSets",      "no digit repeats among the cells at the same place in their boxes",
    Takes::nothing,  disjoint_sets_holds, encode_disjoint_sets};

}  // namespace dlx::sudoku::rules
