#pragma once

/// `solve` and `count` for the library's own use, on puzzles that have been checked.

#include <cstdint>
#include <functional>
#include <optional>

#include "common/budget.hpp"
#include "dlx/sudoku/solve.hpp"
#include "rules/rulebook.hpp"

namespace dlx::sudoku {

SolveResult solve(const CheckedPuzzle& puzzle, const Settings& settings);
CountResult count(const CheckedPuzzle& puzzle, std::optional<std::uint64_t> most, const Settings& settings);
/// `for_each`, which also leaves its statistics in the budget.
CountResult list(const CheckedPuzzle& puzzle, const std::function<void(const Grid&)>& visit,
                 std::optional<std::uint64_t> most, const Settings& settings, const Budget& budget);

}  // namespace dlx::sudoku
