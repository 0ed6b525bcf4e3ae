#pragma once

/// Puzzles with more than one solution.

#include <cstdint>
#include <optional>
#include <string>

#include "dlx/search.hpp"
#include "dlx/sudoku/text.hpp"
#include "support/arguments.hpp"

namespace dlx::app {

/// Prints the solutions of each puzzle as they are found, but no more than `most` of one.
Exit list_solutions(const Arguments& arguments, std::optional<std::uint64_t> most);

/// Lines that show where another solution differs from this one. None if there is no other, or it is not soon found.
std::vector<std::string> describe_second_solution(const sudoku::Grid& puzzle, const sudoku::Grid& solution,
                                                  const sudoku::Variant& variant, sudoku::Alphabet alphabet,
                                                  Settings settings);

}  // namespace dlx::app
