#include "sudoku/picture.hpp"

#include <algorithm>

#include "common/svg.hpp"
#include "support/figures.hpp"

namespace dlx::app {
namespace {

constexpr double pitch = 40;
constexpr double border = 12;
constexpr int largest_side = 256;

double at(double lines) { return border + pitch * lines; }

void shade_weights(Svg& svg, std::span<const Cost> weights, sudoku::Shape shape) {
    const auto [lightest, heaviest] = std::ranges::minmax(weights);
    for (int row = 0; row < shape.side(); ++row) {
        for (int column = 0; column < shape.side(); ++column) {
            const auto above = static_cast<double>(weights[shape.cell(row, column)] - lightest);
            if (above == 0) continue;
            const double depth = 0.75 * above / static_cast<double>(heaviest - lightest);
            svg.rect(at(column), at(row), pitch, pitch, R"(fill="#f59e0b" fill-opacity=")" + fixed(depth, 2) + '"');
        }
    }
}

void draw_walls(Svg& svg, sudoku::Shape shape, const sudoku::Variant& variant) {
    const int side = shape.side();
    const auto region = [&](int row, int column) {
        return variant.regions ? variant.regions->at(row, column) : shape.box(row, column);
    };
    svg.rect(at(0), at(0), pitch * side, pitch * side, R"(fill="none")");
    for (int line = 1; line < side; ++line) {
        // Each pass of these two draws one stretch of wall, if there is one, and steps over the gap after it.
        for (int start = 0, end = 0; start < side; start = ++end) {
            while (end < side && region(line - 1, end) != region(line, end)) ++end;
            if (end > start) svg.line(at(start), at(line), at(end), at(line), "");
        }
        for (int start = 0, end = 0; start < side; start = ++end) {
            while (end < side && region(end, line - 1) != region(end, line)) ++end;
            if (end > start) svg.line(at(line), at(start), at(line), at(end), "");
        }
    }
}

/// Draws either the givens or the other digits.
void draw_digits(Svg& svg, const GridPicture& picture, bool givens) {
    const sudoku::Grid& grid = picture.grid;
    const bool in_characters = picture.layout.alphabet != sudoku::Alphabet::from_one;
    const std::string characters = in_characters ? sudoku::write_grid(grid, {.alphabet = picture.layout.alphabet}) : "";
    const double size = pitch * (grid.side() > 99 ? 0.42 : 0.56);
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < grid.side(); ++column) {
            const sudoku::Digit digit = grid.at(row, column);
            if (digit == 0 || (picture.puzzle.at(row, column) != 0) != givens) continue;
            svg.text(at(column + 0.5), at(row + 0.5), size,
                     in_characters ? characters.substr(grid.shape().cell(row, column), 1) : std::to_string(digit));
        }
    }
}

}  // namespace

std::string to_svg(const GridPicture& picture) {
    const int side = picture.grid.side();
    if (side > largest_side) throw Error("--svg draws grids of up to " + std::to_string(largest_side) + " rows");
    const double width = at(side) + border;
    const bool has_caption = !picture.caption.empty();
    Svg svg(width, width + (has_caption ? 0.7 * pitch : 0), has_caption ? picture.caption : "Sudoku");

    if (!picture.weights.empty()) shade_weights(svg, picture.weights, picture.grid.shape());
    if (picture.variant.diagonals) {
        svg.group(R"(stroke="#c7d2fe" stroke-width="3")", [&] {
            svg.line(at(0), at(0), at(side), at(side), "");
            svg.line(at(0), at(side), at(side), at(0), "");
        });
    }
    svg.group(R"(stroke="#9ca3af")", [&] {
        for (int line = 1; line < side; ++line) {
            svg.line(at(0), at(line), at(side), at(line), "");
            svg.line(at(line), at(0), at(line), at(side), "");
        }
    });
    svg.group(R"(stroke="#111827" stroke-width="3" stroke-linecap="square")",
              [&] { draw_walls(svg, picture.grid.shape(), picture.variant); });
    svg.group(R"(fill="#111827" font-weight="bold")", [&] { draw_digits(svg, picture, true); });
    svg.group(R"(fill="#1d4ed8")", [&] { draw_digits(svg, picture, false); });
    if (has_caption) svg.text(width / 2, at(side + 0.5), 0.4 * pitch, picture.caption, R"(fill="#111827")");
    return svg.document();
}

}  // namespace dlx::app
