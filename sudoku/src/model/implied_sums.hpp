#pragma once

#include <vector>

#include "model/model.hpp"

namespace dlx::sudoku {

/// Innies and outies. A house, or a run of rows or columns, has a known sum. If cages nearly cover it, then so have
/// the few cells that they leave over, less those that they spill into. Unless those differ, they are at most
/// `most_cells`.
std::vector<Equation> implied_sums(const std::vector<Equation>& equations, const Model& model, int most_cells);

}  // namespace dlx::sudoku
