#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <utility>

#include "picture/sketch.hpp"

namespace dlx::tiling::detail {
namespace {

constexpr double cube_side = 0.9;
constexpr double half_root3 = std::numbers::sqrt3 / 2;

/// The eye looks down along {1, 1, 1}, so whatever hides a cube has a greater sum of coordinates.
int nearness(Point point) { return point[layer] + point[row] + point[column]; }

Spot projected(Point point) {
    return cube_side *
           Spot{half_root3 * (point[column] - point[row]), 0.5 * (point[column] + point[row]) - point[layer]};
}

constexpr Point along(std::size_t axis, int length = 1) {
    Point step{};
    step[axis % 3] = length;
    return step;
}

class CubePainter {
public:
    /// With a region, the rest of the board is taken away.
    CubePainter(const Chart& chart, const Chart::Region* only) : chart_(chart), only_(only) {}

    [[nodiscard]] Sketch paint(std::vector<Point> cubes) const {
        std::ranges::stable_sort(cubes, {}, nearness);
        Sketch sketch;
        for (const Point& cube : cubes) {
            for (const Axis facing : {layer, row, column}) {
                if (shows_face(cube, facing)) paint_face(sketch, cube, facing);
            }
        }
        if (only_ != nullptr)
            sketch.label(projected(cubes.back() + along(layer)) + Spot{0, cube_side / 2}, only_->word);
        return sketch;
    }

private:
    [[nodiscard]] const Chart::Region* cube_at(Point point) const {
        const Chart::Region* region = chart_.region_at(point);
        return region != nullptr && region->colour && (only_ == nullptr || region == only_) ? region : nullptr;
    }
    [[nodiscard]] bool shows_face(Point point, Axis facing) const {
        return cube_at(point) != nullptr && cube_at(point + along(facing)) == nullptr;
    }

    void paint_face(Sketch& sketch, Point cube, Axis facing) const {
        constexpr std::array lights{1.0, 0.86, 0.72};
        const Point base = cube + along(facing);
        const Point one = along(facing + 1);
        const Point other = along(facing + 2);
        const Sketch::Line corners{projected(base), projected(base + one), projected(base + one + other),
                                   projected(base + other)};
        const std::array beside{along(facing + 2, -1), one, other, along(facing + 1, -1)};
        std::vector<Sketch::Line> edges;
        for (std::size_t side = 0; side < corners.size(); ++side) {
            const Point next = cube + beside[side];
            if (cube_at(next) == cube_at(cube) && shows_face(next, facing)) continue;
            edges.push_back({corners[side], corners[(side + 1) % corners.size()]});
        }
        sketch.fill({corners}, cube_at(cube)->colour, lights[facing]);
        sketch.outline(std::move(edges));
    }

    const Chart& chart_;
    const Chart::Region* only_;
};

/// Finds places for pieces, so that their pictures keep clear of each other.
class Spreader {
public:
    /// How far to slide a piece, in the direction of `outward` as seen in the picture.
    Point place(const std::vector<Point>& cubes, Spot outward) {
        const double angle = std::atan2(outward.y, outward.x);
        // Going on from where the last piece in this direction came to rest keeps the work linear.
        double& distance =
            reached_[static_cast<std::size_t>((angle / std::numbers::pi + 1) / 2 * (reached_.size() - 1))];
        const auto is_clear = [&](Point shift) {
            return std::ranges::none_of(cubes, [&](Point cube) { return taken_.contains(sight_line(cube + shift)); });
        };
        while (!is_clear(slide(angle, distance))) distance += 0.5;
        const Point shift = slide(angle, distance);
        for (const Point& cube : cubes) take_around(cube + shift);
        return shift;
    }

private:
    static std::pair<int, int> sight_line(Point point) {
        return {point[row] - point[layer], point[column] - point[layer]};
    }

    static Point slide(double angle, double distance) {
        const double across = distance * std::cos(angle) / (2 * half_root3);
        const double down = distance * std::sin(angle);
        return {0, static_cast<int>(std::lround(down - across)), static_cast<int>(std::lround(down + across))};
    }

    /// A cube's picture is a hexagon, which touches those up to two steps away.
    void take_around(Point cube) {
        for (const Point& near : box({3, 3, 3})) taken_.insert(sight_line(cube + near));
    }

    std::set<std::pair<int, int>> taken_;
    std::array<double, 64> reached_{};
};

Spot projected_centre(const std::vector<Point>& cubes) {
    Spot sum;
    for (const Point& cube : cubes) sum = sum + projected(cube);
    return 1.0 / cubes.size() * sum;
}

}  // namespace

Sketch sketch_whole(const Chart& chart) { return CubePainter(chart, nullptr).paint(chart.board.points()); }

Sketch sketch_pulled_apart(const Chart& chart) {
    struct Part {
        const Chart::Region* region = nullptr;
        std::vector<Point> cubes;
        Spot outward;
    };
    std::vector<Part> parts(chart.regions.size());
    for (const Point& point : chart.board.points()) {
        Part& part = parts[chart.region_at(point) - chart.regions.data()];
        part.region = chart.region_at(point);
        part.cubes.push_back(point);
    }
    std::erase_if(parts, [](const Part& part) { return part.region == nullptr || !part.region->colour; });
    const Spot centre = projected_centre(chart.board.points());
    for (Part& part : parts) part.outward = projected_centre(part.cubes) - centre;
    std::ranges::stable_sort(parts, {}, [](const Part& part) { return std::hypot(part.outward.x, part.outward.y); });

    Sketch sketch;
    Spreader spreader;
    for (const auto& [region, cubes, outward] : parts) {
        sketch.add(CubePainter(chart, region).paint(cubes), projected(spreader.place(cubes, outward)));
    }
    return sketch;
}

}  // namespace dlx::tiling::detail
