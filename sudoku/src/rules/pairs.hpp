#pragma once

/// What the rules about pairs of cells share.

#include <functional>
#include <initializer_list>
#include <string_view>

#include "rules/board.hpp"
#include "rules/grid_model.hpp"

namespace dlx::sudoku::rules {

bool all_suit(const Pairs& pairs, const Suit& suit, const Grid& grid);
void make_suit(const Pairs& pairs, const Suit& suit, GridModel& model);
/// The same for any two of some different cells.
void make_all_suit(const Cells& cells, const Suit& suit, GridModel& model);

/// The check and the encoding of a rule that says the same of each of some pairs.
template <Pairs (&pairs_of)(const Rule&, const Board&), Suit (&suit_of)(const Rule&, const Board&)>
struct Pairwise {
    static bool holds(const Rule& rule, const Board& board, const Grid& grid) {
        return all_suit(pairs_of(rule, board), suit_of(rule, board), grid);
    }
    static void encode(const Rule& rule, const Board& board, GridModel& model) {
        make_suit(pairs_of(rule, board), suit_of(rule, board), model);
    }
};

/// A suit that needs nothing of its rule.
template <class Relation>
Suit always(const Rule& /*rule*/, const Board& /*board*/) {
    return Relation();
}

inline Pairs neighbours(const Rule& rule, const Board& /*board*/) { return along(rule.cells); }
inline Pairs touching_pairs(const Rule& rule, const Board& board) { return board.touching(rule.cells); }
/// The touching pairs that none of a strict rule's marks lies between.
Pairs unmarked_pairs(const Rule& strict, const Board& board);

/// Any `period` cells in a row of the line are of different classes, of which there are as many.
bool is_cyclic(const Cells& line, int period, const std::function<int(int)>& class_of, const Grid& grid);
void make_cyclic(const Cells& line, int period, const std::function<int(int)>& class_of, GridModel& grid);

}  // namespace dlx::sudoku::rules
