#include "geometry/shape.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace dlx::tiling::detail {
namespace {

Shape image_of(const Lattice& lattice, Shape shape, const Motion& motion) {
    shape = moved(lattice, std::move(shape), motion);
    std::ranges::sort(shape);
    return shape;
}

/// The points outside a shape that touch it.
std::set<Point> border_of(const Lattice& lattice, const Shape& shape) {
    std::set<Point> border;
    for (const Point& point : shape) {
        for (const Point& step : lattice.steps(point)) border.insert(point + step);
    }
    for (const Point& point : shape) border.erase(point);
    return border;
}

/// Adds the least image of each shape that one more cell makes of `form`.
void add_extensions(const Lattice& lattice, const Shape& form, std::set<Shape>& forms) {
    const std::set<Point> border = border_of(lattice, form);
    std::vector<Shape> least(border.size());
    Shape image;
    Shape extended;
    for (const Motion& motion : lattice.motions) {
        image.clear();
        for (const Point& point : form) image.push_back(motion.map(point));
        std::ranges::sort(image);
        for (auto best = least.begin(); const Point& point : border) {
            const Point added = motion.map(point);
            extended = image;
            extended.insert(std::ranges::lower_bound(extended, added), added);
            extended = slid_to_origin(lattice, std::move(extended));
            if (best->empty() || extended < *best) *best = extended;
            ++best;
        }
    }
    forms.insert(least.begin(), least.end());
}

}  // namespace

Point least_corner(const std::vector<Point>& points) {
    Point least = points.front();
    for (const Point& point : points) {
        for (const Axis axis : {layer, row, column}) least[axis] = std::min(least[axis], point[axis]);
    }
    return least;
}

std::vector<Point> slid_to_origin(const Lattice& lattice, std::vector<Point> points) {
    const Point least = least_corner(points);
    const Point shift{-least[layer], -least[row], (lattice.keeps_parity && !is_even(least) ? 1 : 0) - least[column]};
    for (Point& point : points) point = point + shift;
    return points;
}

std::vector<Point> moved(const Lattice& lattice, std::vector<Point> points, const Motion& motion) {
    for (Point& point : points) point = motion.map(point);
    return slid_to_origin(lattice, std::move(points));
}

Point extent(const std::vector<Point>& points) {
    Point size{};
    for (const Point& point : points) {
        for (const Axis axis : {layer, row, column}) size[axis] = std::max(size[axis], point[axis] + 1);
    }
    return size;
}

std::vector<Shape> orientations(const Lattice& lattice, const Shape& shape, Freedom freedom, Budget& budget) {
    std::vector<Shape> found;
    for (const Motion& motion : lattice.motions) {
        if ((motion.turns && !freedom.turn) || (motion.mirrors && !freedom.flip)) continue;
        budget.poll(shape.size());
        Shape image = image_of(lattice, shape, motion);
        if (std::ranges::find(found, image) == found.end()) found.push_back(std::move(image));
    }
    return found;
}

std::vector<Shape> components(const Lattice& lattice, const Shape& shape) {
    std::vector<Shape> parts;
    for (std::set<Point> left(shape.begin(), shape.end()); !left.empty();) {
        Shape& part = parts.emplace_back(1, *left.begin());
        left.erase(left.begin());
        for (std::size_t next = 0; next < part.size(); ++next) {
            const Point point = part[next];
            for (const Point& step : lattice.steps(point)) {
                if (left.erase(point + step) > 0) part.push_back(point + step);
            }
        }
        std::ranges::sort(part);
    }
    return parts;
}

std::vector<Shape> free_polyforms(const Lattice& lattice, std::size_t order) {
    std::set<Shape> forms{Shape(1)};
    for (std::size_t size = 1; size < order; ++size) {
        for (const Shape& form : std::exchange(forms, {})) add_extensions(lattice, form, forms);
    }
    return {forms.begin(), forms.end()};
}

std::optional<Shape> other_hand(const Lattice& lattice, const Shape& shape) {
    const auto is_plain_mirror = [](const Motion& motion) { return motion.mirrors && !motion.turns; };
    Shape mirrored = image_of(lattice, shape, *std::ranges::find_if(lattice.motions, is_plain_mirror));
    for (const Motion& motion : lattice.motions) {
        if (!motion.mirrors && image_of(lattice, shape, motion) == mirrored) return std::nullopt;
    }
    return mirrored;
}

}  // namespace dlx::tiling::detail
