#pragma once

#include "common/random.hpp"
#include "fill/permits.hpp"
#include "fill/prospects.hpp"
#include "fill/stack.hpp"

namespace dlx::sudoku::filling {

/// Lets each digit of each box of the stack `next` stand in the few rows that have the best prospects.
/// More would only slow the search, and let it take rows that later stacks need.
Permits choose_rows(const Stack& stack, int next, const Prospects& prospects, Random& random);

}  // namespace dlx::sudoku::filling
