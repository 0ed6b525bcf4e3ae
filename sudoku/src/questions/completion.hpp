#pragma once

/// Solving and counting without the kernel, for puzzles whose givens do not clash. The statistics are left in the
/// budget.

#include "common/budget.hpp"
#include "dlx/sudoku/solve.hpp"
#include "rules/rulebook.hpp"

namespace dlx::sudoku {

/// By the exact search alone.
SolveResult complete_exactly(const CheckedPuzzle& puzzle, const Settings& settings, const Budget& budget);

/// Local search finds the solutions of large open grids, where backtracking stalls, but backtracking is better at tight
/// ones, and can prove that there is none. So it joins the search as one more technique.
SolveResult complete_with_filling(const CheckedPuzzle& puzzle, const Settings& settings, const Budget& budget);

CountResult count_exactly(const CheckedPuzzle& puzzle, std::optional<std::uint64_t> most, const Settings& settings,
                          const Budget& budget, std::uint64_t nodes = unlimited_work);

/// Where backtracking stalls there are usually many solutions, and enough of them lie near any one that is found.
CountResult count_near_first(const CheckedPuzzle& puzzle, std::uint64_t most, const Settings& settings,
                             const Budget& budget);

}  // namespace dlx::sudoku
