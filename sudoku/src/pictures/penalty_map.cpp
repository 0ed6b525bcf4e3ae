#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include "common/svg.hpp"
#include "dlx/sudoku/picture.hpp"
#include "grid/checks.hpp"

namespace dlx::sudoku {
namespace {

constexpr double map_size = 720;
constexpr double map_margin = 20;
constexpr double caption_height = 36;
constexpr int most_tiles = 150;
constexpr int most_box_lines = 64;

/// The repeats in each of the square tiles that cover the grid. A tile is one cell unless the grid is large.
class Tiles {
public:
    explicit Tiles(int side)
        : span_((side + most_tiles - 1) / most_tiles),
          across_((side + span_ - 1) / span_),
          repeats_(across_ * across_) {}

    void add(int row, int column) { ++repeats_[row / span_ * across_ + column / span_]; }
    [[nodiscard]] std::size_t total() const { return std::reduce(repeats_.begin(), repeats_.end()); }

    void draw(Svg& svg, double cell_size) const {
        const double most = std::ranges::max(repeats_);
        const double size = span_ * cell_size;
        for (int tile = 0; tile < across_ * across_; ++tile) {
            if (repeats_[tile] == 0) continue;
            const int row = tile / across_;
            const double x = tile % across_ * size;
            const double y = row * size;
            svg.rect(map_margin + x, map_margin + y, std::min(size, map_size - x), std::min(size, map_size - y),
                     "opacity=\"" + Svg::fixed(0.5 + 0.5 * repeats_[tile] / most) + '"');
        }
    }

private:
    int span_;
    int across_;
    std::vector<std::size_t> repeats_;
};

/// Blames each repeat, in the blocks of this size that tile the grid, on a cell: on a given only if it repeats another.
void blame(const Grid& givens, const Grid& grid, int height, int width, Tiles& forced, Tiles& filled) {
    std::vector<int> last_block(grid.side() + 1, -1);
    for (int block = 0; block < grid.side(); ++block) {
        const auto visit = [&](bool given, Tiles& tiles) {
            for (int row = block / height * height, bottom = row + height; row < bottom; ++row) {
                for (int column = block % height * width, right = column + width; column < right; ++column) {
                    if ((givens.at(row, column) != 0) != given) continue;
                    if (std::exchange(last_block[grid.at(row, column)], block) == block) tiles.add(row, column);
                }
            }
        };
        visit(true, forced);
        visit(false, filled);
    }
}

void draw_boxes(Svg& svg, Shape shape, double cell_size) {
    const double far = map_margin + map_size;
    for (int line = 1; line < shape.side(); ++line) {
        const double at = map_margin + line * cell_size;
        if (line % shape.box_height() == 0 && shape.box_width() <= most_box_lines)
            svg.line(map_margin, at, far, at, "");
        if (line % shape.box_width() == 0 && shape.box_height() <= most_box_lines)
            svg.line(at, map_margin, at, far, "");
    }
}

}  // namespace

std::string penalty_map(const Grid& givens, const Grid& grid) {
    check_same_shape(givens, grid);
    const int side = grid.side();
    Tiles forced(side);
    Tiles filled(side);
    blame(givens, grid, 1, side, forced, filled);
    blame(givens, grid, side, 1, forced, filled);
    blame(givens, grid, grid.shape().box_height(), grid.shape().box_width(), forced, filled);

    const std::string title = "Penalty " + std::to_string(forced.total() + filled.total()) + " in a grid of side " +
                              std::to_string(side) + ": " + std::to_string(forced.total()) +
                              " among the givens (blue), " + std::to_string(filled.total()) + " in filled cells (red)";
    const double cell_size = map_size / side;
    Svg svg(map_size + 2 * map_margin, map_size + 2 * map_margin + caption_height, title);
    svg.group(R"(fill="#9db8d9")", [&] { forced.draw(svg, cell_size); });
    svg.group(R"(fill="#c81e1e")", [&] { filled.draw(svg, cell_size); });
    svg.group(R"(stroke="#ccc")", [&] { draw_boxes(svg, grid.shape(), cell_size); });
    svg.rect(map_margin, map_margin, map_size, map_size, R"(fill="none" stroke="#333")");
    svg.text(map_margin + map_size / 2, map_size + 1.5 * map_margin + caption_height / 2, 14, title);
    return svg.document();
}

}  // namespace dlx::sudoku
