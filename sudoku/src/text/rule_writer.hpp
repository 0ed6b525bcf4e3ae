#pragma once

#include <string>
#include <vector>

#include "rules/rulebook.hpp"

namespace dlx::sudoku::text {

/// What the marks of the rules mean, and the rules that have none: a line for each, such as `renban: a pink line …`.
std::vector<std::string> legend_of(const Rulebook& rulebook);

/// Each cell's digits, as its given and the pencil marks leave them.
std::vector<DigitSet> digits_left(const Grid& grid, std::span<const Placement> eliminated);

}  // namespace dlx::sudoku::text
