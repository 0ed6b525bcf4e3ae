#pragma once

#include <cstddef>
#include <optional>

#include "common/budget.hpp"
#include "search/root.hpp"
#include "symmetry/graph.hpp"
#include "symmetry/orbits.hpp"

namespace dlx::detail {

/// Of the exact items of a residual, the one whose options fall into the fewest orbits, and then the one whose options
/// clash with the most. Nothing if none has fewer than `orbits_to_beat`.
std::optional<Vertex> item_with_fewest_orbits(const Graph& graph, Orbits& orbits, std::size_t orbits_to_beat);

/// Keeps one option of each orbit for some item, again and again, so that of each class of solutions some stay. The
/// symmetries keep the costs. Its work is bounded by a multiple of the problem's size, and by some milliseconds.
void drop_symmetric_branches(Root& root, const Budget& budget);

}  // namespace dlx::detail
