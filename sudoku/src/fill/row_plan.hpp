#pragma once

#include <span>
#include <vector>

#include "common/random.hpp"
#include "fill/marginals.hpp"
#include "fill/stack.hpp"
#include "fill/team.hpp"

namespace dlx::sudoku::filling {

/// The rows of a stack's digits. Their columns are not set.
using RowPlan = std::vector<StackPlacement>;

/// Shares out the rows that are left among the last few `stacks`, and returns each one's plan: one row for each
/// digit of each box, so that each row of a box gets as many digits as it has empty cells.
///
/// The stacks then no longer depend on each other, and a cell that one leaves empty costs 1 rather than 2. Bands are
/// planned separately, by so many sweeps of annealing, which prefers rows in which many columns are open to the digit.
std::vector<RowPlan> plan_rows(std::span<const Stack> stacks, const Marginals& marginals, int sweeps,
                               const Budget& budget, Team& team, Random& random);

}  // namespace dlx::sudoku::filling
