#pragma once

#include "fill/lookahead.hpp"
#include "fill/permits.hpp"
#include "fill/random.hpp"
#include "fill/stack.hpp"

namespace dlx::sudoku::filling {

/// Lets each digit of each box of the stack `next` stand in the few rows that the look-ahead likes best.
/// More would only slow the search, and let it take rows that later stacks need.
Permits choose_rows(const Stack& stack, int next, const Lookahead& lookahead, Random& random);

}  // namespace dlx::sudoku::filling
