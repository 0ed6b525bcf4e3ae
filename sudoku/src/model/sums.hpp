#pragma once

/// Sums as trees of additions, each a choice among the triples with a + b = c.

#include <vector>

#include "model/model.hpp"

namespace dlx::sudoku {

/// Also adds the equations that these imply along with the houses.
void encode_equations(std::vector<Equation> equations, Model& model);

/// The variables, of which there is at least one, sum to `total`.
void add_up(const std::vector<Variable>& terms, int total, Model& model);

}  // namespace dlx::sudoku
