#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "picture/sketch.hpp"

namespace dlx::tiling::detail {
namespace {

Spot mean_of(const std::vector<Spot>& spots) {
    return 1.0 / spots.size() * std::accumulate(spots.begin(), spots.end(), Spot());
}

/// A flat region is named once, near its middle. A solid one may fall apart in its layers, so each cube is named.
void label_region(Sketch& sketch, const std::string& word, const std::vector<Sketch::Line>& cells, bool is_flat) {
    std::vector<Spot> centres(cells.size());
    std::ranges::transform(cells, centres.begin(), mean_of);
    if (is_flat) {
        const Spot mean = mean_of(centres);
        centres = {std::ranges::min(centres, {}, [&](Spot at) { return std::hypot(at.x - mean.x, at.y - mean.y); })};
    }
    for (const Spot centre : centres) sketch.label(centre, word);
}

}  // namespace

Sketch sketch_layers(const Chart& chart) {
    const Board& board = chart.board;
    std::vector<std::vector<Sketch::Line>> cells_of(chart.regions.size());
    std::vector<Sketch::Line> borders;
    for (Cell cell = 0; cell < board.cell_count(); ++cell) {
        const Point point = board.points()[cell];
        Sketch::Line corners = board.lattice().corners(point);
        for (Spot& corner : corners) corner.x += point[layer] * (board.size()[column] + 1);
        for (std::size_t side = 0; side < corners.size(); ++side) {
            // A border between two regions is drawn from the earlier one.
            const auto beside = board.cell_at(point + board.lattice().steps(point)[side]);
            if (beside && chart.region_of[*beside] <= chart.region_of[cell]) continue;
            borders.push_back({corners[side], corners[(side + 1) % corners.size()]});
        }
        cells_of[chart.region_of[cell]].push_back(std::move(corners));
    }
    Sketch sketch;
    for (std::size_t region = 0; region < cells_of.size(); ++region) {
        if (cells_of[region].empty()) continue;
        const auto& [word, colour] = chart.regions[region];
        sketch.fill(cells_of[region], colour);
        if (word != "#" && word != "?") label_region(sketch, word, cells_of[region], board.is_flat());
    }
    sketch.outline(std::move(borders));
    return sketch;
}

}  // namespace dlx::tiling::detail
