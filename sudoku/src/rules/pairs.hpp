#pragma once

/// What the rules about pairs of cells share.

#include <functional>
#include <initializer_list>
#include <string_view>

#include "model/model.hpp"
#include "rules/board.hpp"

namespace dlx::sudoku::rules {

/// Whether two digits go together.
using Suit = std::function<bool(int, int)>;

bool all_suit(const Pairs& pairs, const Suit& suit, const Grid& grid);
void make_suit(const Pairs& pairs, const Suit& suit, Model& model);

/// The touching pairs that none of a strict rule's marks lies between.
Pairs unmarked_pairs(const Rule& strict, const Board& board);

/// Any `period` cells in a row of the line are of different classes, of which there are as many.
bool is_cyclic(const Cells& line, int period, const std::function<int(int)>& class_of, const Grid& grid);
void make_cyclic(const Cells& line, int period, const std::function<int(int)>& class_of, Model& model);

}  // namespace dlx::sudoku::rules
