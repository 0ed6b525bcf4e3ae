#pragma once

#include <vector>

#include "model/model.hpp"

namespace dlx::sudoku {

/// Long sums, such as little killers, that share boxes cannot all have the highest digits there, or all the lowest.
/// This finds sets of them whose total is near what their boxes allow, and splits each by those.
std::vector<SplitSum> combined_sums(const std::vector<Equation>& equations, const Model& model);

}  // namespace dlx::sudoku
