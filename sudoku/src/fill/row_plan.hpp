#pragma once

#include <span>
#include <vector>

#include "common/budget.hpp"
#include "common/random.hpp"
#include "fill/marginals.hpp"
#include "fill/stack.hpp"

namespace dlx::sudoku::filling {

inline constexpr int most_planned_stacks = 12;

/// The rows of a stack's digits. Their columns are not set.
using RowPlan = std::vector<StackPlacement>;

/// Shares out the rows that are left among the last few `stacks`, and returns each one's plan: one row for each
/// digit of each box, so that each row of a box gets as many digits as it has empty cells.
///
/// The stacks then no longer depend on each other, and a cell that one leaves empty costs 1 rather than 2. The plan is
/// made by so many sweeps of annealing, which prefers rows in which many columns are open to the digit.
///
/// It also avoids crowding: were each digit to take any of its open columns, every cell and every digit of a column
/// should be covered about once. That is how it sees what a pattern forces. On a checkerboard, for one, a digit needs
/// as many even rows as it lacks even columns.
std::vector<RowPlan> plan_rows(std::span<const Stack> stacks, const OpenRows& open_rows, const Marginals& marginals,
                               int sweeps, const Budget& budget, Random& random);

}  // namespace dlx::sudoku::filling
