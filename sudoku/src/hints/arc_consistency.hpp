#pragma once

#include <span>
#include <vector>

#include "common/budget.hpp"
#include "dlx/problem.hpp"

namespace dlx::sudoku::hinting {

/// Those of `options` that survive arc consistency: where all options of a primary item colour a secondary one, it can
/// take no other colour. They include all that lie in a solution. It never searches, and throws `Budget::Expired`.
std::vector<Option> arc_consistent_among(const Problem& problem, std::span<const Option> options, Budget& budget);

}  // namespace dlx::sudoku::hinting
