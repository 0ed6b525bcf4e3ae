#pragma once

/// Rows that every solution keeps to, and that a relaxed solution breaks.

#include <span>
#include <vector>

#include "problem/lists.hpp"
#include "techniques/relaxation/dual_simplex.hpp"
#include "techniques/relaxation/formulation.hpp"

namespace dlx::detail::lp {

/// Cuts, each of which says that its sum is at least so much, and the work that went into them.
struct Cuts {
    std::vector<Row> rows;
    Ticks work = 0;
};

/// Gomory's mixed-integer cuts, from the rows of the simplex's basis. They hold within the program's bounds.
void add_gomory_cuts(const Program& program, DualSimplex& simplex, std::span<const double> values, Cuts& cuts);

/// Of columns that exclude each other in pairs, at most one is taken.
void add_clique_cuts(const Formulation& formulation, std::span<const double> values, Cuts& cuts);

}  // namespace dlx::detail::lp
