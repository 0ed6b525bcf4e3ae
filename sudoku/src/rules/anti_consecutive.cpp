// Touching cells do not differ by 1.

#include <cstdlib>

#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

struct NotConsecutive {
    bool operator()(int one, int other) const { return std::abs(one - other) != 1; }
};

// It has no marks, so it speaks of every touching pair.
using Apart = Pairwise<unmarked_pairs, always<NotConsecutive>>;

}  // namespace

extern const Kind anti_consecutive{"anti-consecutive", "AntiConsecutive", "cells that share a side do not differ by 1",
                                   Takes::nothing,     Apart::holds,      Apart::encode};

}  // namespace dlx::sudoku::rules
