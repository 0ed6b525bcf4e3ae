#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "common/budget.hpp"

namespace dlx::tiling::detail {

/// The position of a square or cube. Points sort in reading order.
using Point = std::array<int, 3>;
enum Axis : std::size_t { layer, row, column };

/// A set of points, sorted.
using Shape = std::vector<Point>;

/// One of the 48 rotations and reflections of space that keep the lattice.
struct Motion {
    /// Coordinate `i` of the image is coordinate `axes[i]` times `signs[i]`.
    std::array<std::size_t, 3> axes;
    Point signs;

    [[nodiscard]] Point operator()(Point point) const;
    [[nodiscard]] bool mirrors() const;
};

/// All of them, the identity first.
const std::vector<Motion>& all_motions();

/// The points slid, in their given order, until the least coordinate on each axis is 0.
std::vector<Point> slid_to_origin(std::vector<Point> points);

/// The images of the points, in their given order, slid to the origin.
std::vector<Point> moved(std::vector<Point> points, const Motion& motion);

/// The size of the box from the origin that holds the points.
Point extent(const std::vector<Point>& points);

/// Every point of a box of this size.
Shape box(Point size);

/// How a piece may be moved, besides sliding.
struct Freedom {
    bool turn = true;
    /// Whether its mirror image, left to right, may be used too.
    bool flip = true;
};

/// The different ways in which a shape can lie. On a flat board it turns within the plane only.
std::vector<Shape> orientations(const Shape& shape, Freedom freedom, bool flat_board, Budget& budget);

}  // namespace dlx::tiling::detail
