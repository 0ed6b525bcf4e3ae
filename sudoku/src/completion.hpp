#pragma once

/// Finding one solution of a puzzle whose givens do not clash. The statistics are left in the allowance.

#include "allowance.hpp"
#include "dlx/sudoku/solve.hpp"

namespace dlx::sudoku {

/// By the exact search alone.
SolveResult complete_exactly(const Grid& puzzle, const Variant& variant, Allowance& allowance);

/// Local search finds the solutions of large open grids, where backtracking stalls, but backtracking is better at tight
/// ones, and can prove that there is none. So they take turns, each twice as long as the last.
SolveResult complete_by_turns(const Grid& puzzle, Allowance& allowance);

}  // namespace dlx::sudoku
