#pragma once

/// Steps and contradictions in a solver's words.

#include <string>

#include "hints/steps.hpp"

namespace dlx::sudoku::hinting {

std::string describe(const Step& step, const Matrix& matrix);

/// A primary item with no option, a given that is no candidate, and a rule that cannot be obeyed.
std::string describe_empty(Item item, const Matrix& matrix);
std::string describe_barred(Placement given, Shape shape);
std::string describe_broken(const Rule& rule, Shape shape);

}  // namespace dlx::sudoku::hinting
