#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "common/budget.hpp"
#include "lattice/lattice.hpp"

namespace dlx::tiling::detail {

/// The least coordinate on each axis. There must be a point.
Point least_corner(const std::vector<Point>& points);

/// The points slid, in their given order, until the least coordinate on each axis is 0. That of the columns is 1 if the
/// lattice allows nothing else.
std::vector<Point> slid_to_origin(const Lattice& lattice, std::vector<Point> points);

/// The images of the points, in their given order, slid to the origin.
std::vector<Point> moved(const Lattice& lattice, std::vector<Point> points, const Motion& motion);

/// The size of the box from the origin that holds the points.
Point extent(const std::vector<Point>& points);

/// How a piece may be moved, besides sliding.
struct Freedom {
    bool turn = true;
    /// Whether its mirror image, left to right, may be used too.
    bool flip = true;
};

/// The different ways in which a shape can lie.
std::vector<Shape> orientations(const Lattice& lattice, const Shape& shape, Freedom freedom, Budget& budget);

/// The connected parts of a shape.
std::vector<Shape> components(const Lattice& lattice, const Shape& shape);

/// The connected shapes of `order` cells that no motion maps onto each other. Each lies the way that sorts first, and
/// they ascend. The names of pieces depend on that.
std::vector<Shape> free_polyforms(const Lattice& lattice, std::size_t order);

/// The mirror image of a shape, unless a rotation gives the same.
std::optional<Shape> other_hand(const Lattice& lattice, const Shape& shape);

}  // namespace dlx::tiling::detail
