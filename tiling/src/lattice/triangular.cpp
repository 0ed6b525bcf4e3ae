/// Triangles in rows. Those at even points stand on a side and point up, and the others point down.

#include <numbers>

#include "lattice/lattice.hpp"

namespace dlx::tiling::detail {
namespace {

constexpr std::array<Point, 3> steps_if_up{{{0, 0, 1}, {0, 1, 0}, {0, 0, -1}}};
constexpr std::array<Point, 3> steps_if_down{{{0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

/// About the tip of the cell at the origin. A centre lies one or two thirds of the way down its row.
Point turn_triangle(Point point) {
    const int thirds = 3 * point[row] + (is_even(point) ? 2 : 1);
    const int turned = (3 * point[column] + thirds) / 2;
    return {0, turned / 3 - (turned < 0 ? 1 : 0), (point[column] - thirds) / 2};
}

Shape rhombus_of_triangles(Point size) {
    Shape shape;
    for (int y = 0; y < size[row]; ++y) add_run(shape, y, -y, 2 * size[column] - 1 - y, 1);
    return shape;
}

Shape triangle_of_triangles(int side) {
    Shape shape;
    for (int y = 0; y < side; ++y) add_run(shape, y, -y, y, 1);
    return shape;
}

Shape hexagon_of_triangles(int side) {
    Shape shape;
    for (int y = -side; y < side; ++y) {
        const int reach = 2 * side + (y < 0 ? y : -1 - y);
        add_run(shape, y, -reach, reach, 1);
    }
    return shape;
}

std::vector<Spot> triangle_corners(Point point) {
    constexpr double half_side = 0.8;
    constexpr double height = half_side * std::numbers::sqrt3;
    const double x = half_side * point[column];
    const double top = height * point[row];
    if (is_even(point)) return {{x, top}, {x + half_side, top + height}, {x - half_side, top + height}};
    return {{x - half_side, top}, {x + half_side, top}, {x, top + height}};
}

}  // namespace

const Lattice& triangular_lattice() {
    static const Lattice lattice{
        .name = "triangle",
        .keeps_parity = true,
        .steps = [](Point point) { return std::span<const Point>(is_even(point) ? steps_if_up : steps_if_down); },
        .motions = sixfold_motions(turn_triangle),
        .block = rhombus_of_triangles,
        .boards = {{"hexagon", hexagon_of_triangles}, {"triangle", triangle_of_triangles}},
        .typing = Typing::slashes,
        .corners = triangle_corners};
    return lattice;
}

}  // namespace dlx::tiling::detail
