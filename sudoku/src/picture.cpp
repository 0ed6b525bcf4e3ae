#include "dlx/sudoku/picture.hpp"

#include <algorithm>

#include "checks.hpp"
#include "common/svg.hpp"
#include "houses.hpp"

namespace dlx::sudoku {
namespace {

constexpr double pitch = 40;
constexpr double border = 12;

double at(double lines) { return border + pitch * lines; }

void shade_weights(Svg& svg, std::span<const Cost> weights, Shape shape) {
    const auto [lightest, heaviest] = std::ranges::minmax(weights);
    for (int row = 0; row < shape.side(); ++row) {
        for (int column = 0; column < shape.side(); ++column) {
            const auto above = static_cast<double>(weights[shape.cell(row, column)] - lightest);
            if (above == 0) continue;
            const double depth = 0.75 * above / static_cast<double>(heaviest - lightest);
            svg.rect(at(column), at(row), pitch, pitch, R"(fill="#f59e0b" fill-opacity=")" + Svg::fixed(depth) + '"');
        }
    }
}

void draw_walls(Svg& svg, Shape shape, const Variant& variant) {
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
void draw_digits(Svg& svg, const Grid& puzzle, const Grid& grid, Alphabet alphabet, bool givens) {
    const bool in_characters = alphabet != Alphabet::from_one;
    const std::string characters = in_characters ? write_grid(grid, {.alphabet = alphabet}) : "";
    const double size = pitch * (grid.side() > 99 ? 0.42 : 0.56);
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < grid.side(); ++column) {
            const Digit digit = grid.at(row, column);
            if (digit == 0 || (puzzle.at(row, column) != 0) != givens) continue;
            svg.text(at(column + 0.5), at(row + 0.5), size,
                     in_characters ? characters.substr(grid.shape().cell(row, column), 1) : std::to_string(digit));
        }
    }
}

}  // namespace

std::string to_svg(const Grid& givens, const Grid& grid, const PictureSettings& settings) {
    const int side = grid.side();
    if (side > max_picture_side) throw Error("a picture has at most " + std::to_string(max_picture_side) + " rows");
    check_same_shape(givens, grid);
    if (!settings.weights.empty()) check_weights(settings.weights, grid.shape());
    const Houses checked(grid.shape(), settings.variant);
    const double width = at(side) + border;
    const bool has_caption = !settings.caption.empty();
    Svg svg(width, width + (has_caption ? 0.7 * pitch : 0), has_caption ? settings.caption : "Sudoku");

    if (!settings.weights.empty()) shade_weights(svg, settings.weights, grid.shape());
    if (settings.variant.diagonals) {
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
              [&] { draw_walls(svg, grid.shape(), settings.variant); });
    svg.group(R"(fill="#111827" font-weight="bold")", [&] { draw_digits(svg, givens, grid, settings.alphabet, true); });
    svg.group(R"(fill="#1d4ed8")", [&] { draw_digits(svg, givens, grid, settings.alphabet, false); });
    if (has_caption) svg.text(width / 2, at(side + 0.5), 0.4 * pitch, settings.caption, R"(fill="#111827")");
    return svg.document();
}

}  // namespace dlx::sudoku
