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

/// The touching pairs that none of a strict rule's marks lies between.
Pairs unmarked_pairs(const Rule& strict, const Board& board);

/// Any `period` cells in a row of the line are of different classes, of which there are as many.
bool is_cyclic(const Cells& line, int period, const std::function<int(int)>& class_of, const Grid& grid);
void make_cyclic(const Cells& line, int period, const std::function<int(int)>& class_of, GridModel& grid);

}  // namespace dlx::sudoku::rules
