#include "shape.hpp"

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

Shape least_image(const Lattice& lattice, const Shape& shape) {
    Shape least;
    for (const Motion& motion : lattice.motions) {
        Shape image = image_of(lattice, shape, motion);
        if (least.empty() || image < least) least = std::move(image);
    }
    return least;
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

std::optional<std::vector<Shape>> free_polyforms(const Lattice& lattice, std::size_t order, std::size_t most) {
    std::set<Shape> forms{Shape(1)};
    for (std::size_t size = 1; size < order; ++size) {
        for (Shape form : std::exchange(forms, {})) {
            for (const Point& point : border_of(lattice, form)) {
                form.push_back(point);
                forms.insert(least_image(lattice, form));
                form.pop_back();
            }
            if (forms.size() > most) return std::nullopt;
        }
    }
    return std::vector(forms.begin(), forms.end());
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
