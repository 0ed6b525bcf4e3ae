#pragma once

/// What the public functions check before they trust their arguments.

#include <cstdint>
#include <span>

#include "dlx/problem.hpp"
#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku {

/// Throws `Error` unless there is one digit for each cell and each is one of the grid's, with none in a hole.
void check_digits(const Grid& grid);

/// The same for a grid that may be relaxed, which must not be several that overlap.
void check_relaxable(const Grid& grid);

/// The same for two grids, which must also have one shape.
void check_same_shape(const Grid& one, const Grid& other);

/// Throws `Error` unless each has a cell and a digit of such a grid.
void check_placements(std::span<const Placement> placements, Shape shape);
/// The same for cells alone.
void check_cells(std::span<const std::uint32_t> cells, Shape shape);

/// Throws `Error` unless there is one weight for each cell and none is beyond `max_weight`.
void check_weights(std::span<const Cost> weights, Shape shape);

}  // namespace dlx::sudoku
