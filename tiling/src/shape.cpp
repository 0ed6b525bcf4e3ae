#include "shape.hpp"

#include <algorithm>
#include <utility>

namespace dlx::tiling::detail {
namespace {

constexpr std::array<std::size_t, 3> same_axes{layer, row, column};

bool allows(Freedom freedom, bool flat_board, const Motion& motion) {
    if (motion.mirrors() && !freedom.flip) return false;
    const bool keeps_layers = motion.axes[layer] == layer && motion.signs[layer] == 1;
    if (freedom.turn) return keeps_layers || !flat_board;
    return motion.axes == same_axes && keeps_layers && motion.signs[row] == 1;
}

}  // namespace

Point Motion::operator()(Point point) const {
    return {point[axes[0]] * signs[0], point[axes[1]] * signs[1], point[axes[2]] * signs[2]};
}

bool Motion::mirrors() const {
    const bool swaps_two_axes = (axes[0] + 1) % 3 != axes[1];
    return swaps_two_axes != (signs[0] * signs[1] * signs[2] < 0);
}

const std::vector<Motion>& all_motions() {
    static const std::vector<Motion> motions = [] {
        std::vector<Motion> all;
        auto axes = same_axes;
        do {
            for (const Point& corner : box({2, 2, 2})) {
                all.push_back({axes, {1 - 2 * corner[0], 1 - 2 * corner[1], 1 - 2 * corner[2]}});
            }
        } while (std::next_permutation(axes.begin(), axes.end()));
        return all;
    }();
    return motions;
}

std::vector<Point> slid_to_origin(std::vector<Point> points) {
    if (points.empty()) return points;
    for (const std::size_t axis : same_axes) {
        int least = points.front()[axis];
        for (const Point& point : points) least = std::min(least, point[axis]);
        for (Point& point : points) point[axis] -= least;
    }
    return points;
}

std::vector<Point> moved(std::vector<Point> points, const Motion& motion) {
    for (Point& point : points) point = motion(point);
    return slid_to_origin(std::move(points));
}

Point extent(const std::vector<Point>& points) {
    Point size{};
    for (const Point& point : points) {
        for (const std::size_t axis : same_axes) size[axis] = std::max(size[axis], point[axis] + 1);
    }
    return size;
}

Shape box(Point size) {
    Shape points;
    for (int z = 0; z < size[layer]; ++z) {
        for (int y = 0; y < size[row]; ++y) {
            for (int x = 0; x < size[column]; ++x) points.push_back({z, y, x});
        }
    }
    return points;
}

std::vector<Shape> orientations(const Shape& shape, Freedom freedom, bool flat_board, Budget& budget) {
    std::vector<Shape> found;
    for (const Motion& motion : all_motions()) {
        if (!allows(freedom, flat_board, motion)) continue;
        budget.poll(shape.size());
        Shape image = moved(shape, motion);
        std::ranges::sort(image);
        if (std::ranges::find(found, image) == found.end()) found.push_back(std::move(image));
    }
    return found;
}

}  // namespace dlx::tiling::detail
