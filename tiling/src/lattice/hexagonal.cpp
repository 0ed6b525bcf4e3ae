/// Hexagons that stand on a corner, in doubled coordinates: a column is half a cell wide, and the even points are
/// cells.

#include <cstdlib>
#include <numbers>

#include "lattice/lattice.hpp"

namespace dlx::tiling::detail {
namespace {

constexpr std::array<Point, 6> hex_steps{{{0, -1, 1}, {0, 0, 2}, {0, 1, 1}, {0, 1, -1}, {0, 0, -2}, {0, -1, -1}}};

Point turn_hex(Point point) { return {0, (point[column] + point[row]) / 2, (point[column] - 3 * point[row]) / 2}; }

Shape rhombus_of_hexes(Point size) {
    Shape shape;
    for (int y = 0; y < size[row]; ++y) add_run(shape, y, -y, 2 * (size[column] - 1) - y, 2);
    return shape;
}

Shape triangle_of_hexes(int side) {
    Shape shape;
    for (int y = 0; y < side; ++y) add_run(shape, y, -y, y, 2);
    return shape;
}

Shape hexagon_of_hexes(int side) {
    Shape shape;
    for (int y = 1 - side; y < side; ++y) {
        const int reach = 2 * (side - 1) - std::abs(y);
        add_run(shape, y, -reach, reach, 2);
    }
    return shape;
}

std::vector<Spot> hex_corners(Point point) {
    constexpr double half_width = 0.55;
    constexpr double half_side = half_width / std::numbers::sqrt3;
    const double x = half_width * point[column];
    const double y = 3 * half_side * point[row];
    return {{x, y - 2 * half_side}, {x + half_width, y - half_side}, {x + half_width, y + half_side},
            {x, y + 2 * half_side}, {x - half_width, y + half_side}, {x - half_width, y - half_side}};
}

}  // namespace

const Lattice& hexagonal_lattice() {
    static const Lattice lattice{.name = "hex",
                                 .keeps_parity = true,
                                 .steps = [](Point) { return std::span<const Point>(hex_steps); },
                                 .motions = sixfold_motions(turn_hex),
                                 .block = rhombus_of_hexes,
                                 .boards = {{"hexagon", hexagon_of_hexes}, {"triangle", triangle_of_hexes}},
                                 .typing = Typing::staggered,
                                 .corners = hex_corners};
    return lattice;
}

}  // namespace dlx::tiling::detail
