// Touching cells do not differ by 1.

#include <cstdlib>

#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

bool are_not_consecutive(int one, int other) { return std::abs(one - other) != 1; }

bool anti_consecutive_holds(const Rule& /*rule*/, const Board& board, const Grid& grid) {
    return all_suit(board.touching(), are_not_consecutive, grid);
}

void encode_anti_consecutive(const Rule& /*rule*/, const Board& board, GridModel& model) {
    make_suit(board.touching(), are_not_consecutive, model);
}

}  // namespace

extern const Kind anti_consecutive{
    "anti-consecutive", "AntiConsecutive",      "cells that share a side do not differ by 1",
    Takes::nothing,     anti_consecutive_holds, encode_anti_consecutive};

}  // namespace dlx::sudoku::rules
