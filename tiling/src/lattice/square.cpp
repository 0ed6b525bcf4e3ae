/// Squares, and the cubes that they become in layers.

#include <algorithm>

#include "lattice/lattice.hpp"

namespace dlx::tiling::detail {
namespace {

constexpr std::array<Point, 6> cube_steps{{{0, -1, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, -1}, {-1, 0, 0}, {1, 0, 0}}};

/// Each way to permute the axes and reverse some of them.
std::vector<Motion> cube_motions() {
    std::vector<Motion> motions;
    std::array<std::size_t, 3> axes{layer, row, column};
    do {
        for (const Point& reversed : box({2, 2, 2})) {
            const auto map = [=](Point point) {
                Point image{};
                for (const Axis to : {layer, row, column}) image[to] = (1 - 2 * reversed[to]) * point[axes[to]];
                return image;
            };
            const bool turns = !std::ranges::is_sorted(axes) || reversed[layer] + reversed[row] > 0;
            const bool swaps_two_axes = (axes[0] + 1) % 3 != axes[1];
            motions.push_back({map, turns, swaps_two_axes != ((reversed[0] + reversed[1] + reversed[2]) % 2 == 1)});
        }
    } while (std::next_permutation(axes.begin(), axes.end()));
    return motions;
}

std::vector<Spot> square_corners(Point point) {
    const double x = point[column];
    const double y = point[row];
    return {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
}

}  // namespace

const Lattice& cubic_lattice() {
    static const Lattice lattice{.name = "square",
                                 .steps = [](Point) { return std::span<const Point>(cube_steps); },
                                 .motions = cube_motions(),
                                 .block = box,
                                 .boards = {},
                                 .corners = square_corners};
    return lattice;
}

const Lattice& square_lattice() {
    static const Lattice lattice = [] {
        Lattice flat = cubic_lattice();
        flat.steps = [](Point) { return std::span<const Point>(cube_steps).first(4); };
        std::erase_if(flat.motions, [](const Motion& motion) { return motion.map({1, 0, 0}) != Point{1, 0, 0}; });
        return flat;
    }();
    return lattice;
}

}  // namespace dlx::tiling::detail
