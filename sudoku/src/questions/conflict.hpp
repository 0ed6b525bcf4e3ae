#pragma once

#include "common/budget.hpp"
#include "dlx/sudoku/why.hpp"

namespace dlx::sudoku {

/// Takes parts out of a puzzle with no solution for as long as it has none. False if the budget cut that short.
bool minimise(Conflict& conflict, const Settings& settings, const Budget& budget);

/// Its size, rules, givens and pencil marks as a person would type them, a line each.
std::string write_conflict(const Conflict& conflict);

}  // namespace dlx::sudoku
