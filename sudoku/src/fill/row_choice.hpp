#pragma once

#include <span>

#include "common/random.hpp"
#include "fill/candidates.hpp"
#include "fill/marginals.hpp"
#include "fill/stack.hpp"

namespace dlx::sudoku::filling {

/// Lets each digit of each box of the stack `next` stand in the few rows that have the best marginals.
/// More would only slow the search, and let it take rows that later stacks need.
/// The stack is one of `together`, which are filled at the same time, and so are dealt different rows.
Candidates choose_rows(const Stack& stack, int next, std::span<const Stack> together, const Marginals& marginals,
                       Random& random);

}  // namespace dlx::sudoku::filling
