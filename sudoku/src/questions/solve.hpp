#pragma once

/// `solve` and `count` for the library's own use, on puzzles that have been checked.

#include <cstdint>
#include <optional>

#include "dlx/sudoku/solve.hpp"
#include "rules/rulebook.hpp"

namespace dlx::sudoku {

SolveResult solve(const CheckedPuzzle& puzzle, const Settings& settings);
CountResult count(const CheckedPuzzle& puzzle, std::optional<std::uint64_t> most, const Settings& settings);

}  // namespace dlx::sudoku
