#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "common/svg.hpp"
#include "layout.hpp"

namespace dlx::tiling {
namespace detail {
namespace {

constexpr double unit = 32;

constexpr std::array<std::string_view, Layout::colour_count> fills{"#ef7b72", "#6aaee8", "#f7d560", "#6fc483",
                                                                   "#c18be0", "#f6a55c", "#5fcfc9", "#f5a3c4",
                                                                   "#b5d96a", "#8f95ec", "#cfaa82", "#b9dcf2"};

/// Draws one tiling with its corner at a given place, in cells.
class Painter {
public:
    Painter(Svg& svg, const Layout& tiling, double left, double top)
        : svg_(svg), tiling_(tiling), board_(tiling.board()), left_(left), top_(top) {}

    void paint() {
        svg_.group(R"(shape-rendering="crispEdges")", [&] {
            for (const Point& point : board_.points()) fill(point);
        });
        svg_.group(R"(stroke="#2b2f3a" stroke-width="2" stroke-linecap="round")", [&] {
            for (const Point& point : board_.points()) outline(point);
        });
        svg_.group(R"(fill="#2b2f3a")", [&] {
            for (const Layout::Tile& tile : tiling_.tiles()) label(tile);
        });
    }

private:
    [[nodiscard]] double x(Point point) const {
        return unit * (left_ + point[layer] * (board_.size()[column] + 1) + point[column]);
    }
    [[nodiscard]] double y(Point point) const { return unit * (top_ + point[row]); }

    void fill(Point point) {
        const Layout::Tile* tile = tiling_.tile_at(point);
        const std::string colour(tile != nullptr ? fills[tile->colour] : "#eee");
        svg_.rect(x(point), y(point), unit, unit, "fill=\"" + colour + '"');
    }

    void outline(Point point) {
        const auto [z, r, c] = point;
        const auto differs = [&](Point other) {
            return !board_.cell_at(other) || tiling_.tile_at(other) != tiling_.tile_at(point);
        };
        const double left = x(point);
        const double top = y(point);
        if (differs({z, r - 1, c})) svg_.line(left, top, left + unit, top, "");
        if (differs({z, r, c - 1})) svg_.line(left, top, left, top + unit, "");
        if (!board_.cell_at({z, r + 1, c})) svg_.line(left, top + unit, left + unit, top + unit, "");
        if (!board_.cell_at({z, r, c + 1})) svg_.line(left + unit, top, left + unit, top + unit, "");
    }

    /// A flat tile is named once, near its middle. A solid one may fall apart in its layers, so each cube is named.
    void label(const Layout::Tile& tile) {
        const std::vector<Cell>& cells = tile.cells;
        double mean_x = 0;
        double mean_y = 0;
        for (const Cell cell : cells) {
            mean_x += x(board_.points()[cell]) / cells.size();
            mean_y += y(board_.points()[cell]) / cells.size();
        }
        const Cell middle = std::ranges::min(cells, {}, [&](Cell cell) {
            return std::hypot(x(board_.points()[cell]) - mean_x, y(board_.points()[cell]) - mean_y);
        });
        const double size = unit * std::min(0.45, 1.4 / tile.label.size());
        for (const Cell cell : cells) {
            const Point point = board_.points()[cell];
            if (cell == middle || !board_.is_flat())
                svg_.text(x(point) + unit / 2, y(point) + unit / 2, size, tile.label);
        }
    }

    Svg& svg_;
    const Layout& tiling_;
    const Board& board_;
    double left_;
    double top_;
};

}  // namespace
}  // namespace detail

std::string to_svg(std::span<const Tiling> tilings) {
    using namespace detail;
    if (tilings.empty()) throw Error("a picture needs a tiling");
    // In cells, with a gap after each layer and below. Between solids it is doubled, to set them apart from layers.
    double width = 0;
    double pitch = 0;
    double height = 0;
    for (const Tiling& tiling : tilings) {
        const auto [layers, rows, columns] = Access::layout(tiling).board().size();
        width = std::max<double>(width, layers * (columns + 1));
        pitch = std::max(pitch, width + (layers > 1 ? 1 : 0));
        height = std::max<double>(height, rows + 1);
    }
    // The sheet comes out about twice as wide as it is high.
    const auto ideal = static_cast<std::size_t>(std::ceil(std::sqrt(2 * tilings.size() * height / pitch)));
    const std::size_t across = std::clamp<std::size_t>(ideal, 1, tilings.size());
    const std::size_t down = (tilings.size() + across - 1) / across;
    Svg svg(unit * ((across - 1) * pitch + width), unit * down * height, tilings.size() == 1 ? "A tiling" : "Tilings");
    for (std::size_t i = 0; i < tilings.size(); ++i) {
        const std::size_t rows_above = i / across;
        Painter(svg, Access::layout(tilings[i]), 0.5 + (i % across) * pitch, 0.5 + rows_above * height).paint();
    }
    return svg.document();
}

}  // namespace dlx::tiling
