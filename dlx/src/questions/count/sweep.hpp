#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "symmetry/graph.hpp"

namespace dlx::detail {

// Orders in which to branch on a residual's items so that different branches leave isomorphic residuals. Each takes the
// graph of a residual with so many options and items, and returns vertices of items.

/// All the items, such that what is left to do says little about how the rest was done. On a design this finishes one
/// point, row or band before the next. Empty if that would take too long to find.
std::vector<Vertex> least_entropy_sweep(const Graph& graph, std::uint32_t options, std::uint32_t items);

/// For each item of a sweep, whether the front is narrower just before it than on either side, as after a whole row.
std::vector<bool> waists_of(const Graph& graph, std::uint32_t options, std::span<const Vertex> sweep);

/// `first`, and then the items of its orbit that lie near it. Once all are covered, the group permutes the residuals.
std::vector<Vertex> orbit_sweep(const Graph& graph, Vertex first, std::span<const Permutation> generators);

}  // namespace dlx::detail
