#include <algorithm>
#include <cmath>

#include "layout/layout.hpp"
#include "picture/sketch.hpp"

namespace dlx::tiling {
namespace detail {
namespace {

Sketch sketch_tiling(const Tiling& tiling) {
    const Chart chart = chart_of(tiling);
    Sketch layers = sketch_layers(chart);
    if (chart.board.is_flat()) return layers;
    const Sketch whole = sketch_whole(chart);
    const Sketch apart = sketch_pulled_apart(chart);
    Sketch views;
    views.set(whole, {0, (apart.size().y - whole.size().y) / 2});
    views.set(apart, {whole.size().x + 1.5, 0});
    views.set(layers, {(views.size().x - layers.size().x) / 2, views.size().y + 1});
    return views;
}

}  // namespace
}  // namespace detail

std::string to_svg(std::span<const Tiling> tilings) {
    using namespace detail;
    if (tilings.empty()) throw Error("a picture needs a tiling");
    std::vector<Sketch> sketches;
    Spot pitch;
    for (const Tiling& tiling : tilings) {
        // The gap between solids is larger than those between their views.
        const double gap = Access::layout(tiling).puzzle().board.is_flat() ? 1 : 3;
        const Spot size = sketches.emplace_back(sketch_tiling(tiling)).size();
        pitch = {std::max(pitch.x, size.x + gap), std::max(pitch.y, size.y + gap)};
    }
    // The sheet comes out about twice as wide as it is high.
    const auto ideal = static_cast<std::size_t>(std::ceil(std::sqrt(2 * tilings.size() * pitch.y / pitch.x)));
    const std::size_t across = std::clamp<std::size_t>(ideal, 1, tilings.size());
    Sketch sheet;
    for (std::size_t i = 0; i < sketches.size(); ++i) {
        const std::size_t rows_above = i / across;
        sheet.set(sketches[i], {(i % across) * pitch.x, rows_above * pitch.y});
    }
    return sheet.to_svg(tilings.size() == 1 ? "A tiling" : "Tilings");
}

std::string to_svg(const Colouring& colouring) {
    return sketch_layers(detail::chart_of(colouring)).to_svg("A colouring that rules out every tiling");
}

}  // namespace dlx::tiling
