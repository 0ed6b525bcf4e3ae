#include "text/layouts.hpp"

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "rules/board.hpp"
#include "text/marks.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr int box_side = 3, grid_side = box_side * box_side;

/// A row of text for each row of boxes, with a sign where a grid starts.
Shape drawn_layout(std::initializer_list<std::string_view> rows) {
    std::vector<Corner> corners;
    for (int row = 0; const std::string_view starts : rows) {
        for (int column = 0; column < std::ssize(starts); ++column) {
            if (starts[column] != ' ') corners.push_back({box_side * row, box_side * column});
        }
        ++row;
    }
    return Shape::overlapping(corners);
}

bool keeps_out_of_holes(std::span<const Digit> square, Shape shape) {
    for (std::size_t cell = 0; cell < square.size(); ++cell) {
        if (square[cell] != 0 && shape.is_hole(cell)) return false;
    }
    return true;
}

/// Whether there would be a given in a hole without any one of the grids at the edge of the board.
bool needs_each_grid(std::span<const Digit> square, Shape shape) {
    const rules::Board board{shape};
    std::vector<int> grids_over(square.size());
    std::vector<Cells> outer_grids;
    for (const auto [row, column] : shape.corners()) {
        const Cells cells = board.block(row, column, grid_side, grid_side);
        for (const Cell cell : cells) ++grids_over[cell];
        if (std::min(row, column) == 0 || std::max(row, column) + grid_side == shape.side())
            outer_grids.push_back(cells);
    }
    return std::ranges::all_of(outer_grids, [&](Cells own) {
        std::erase_if(own, [&](Cell cell) { return grids_over[cell] > 1; });
        return own.empty() || std::ranges::any_of(own, [&](Cell cell) { return square[cell] != 0; });
    });
}

}  // namespace

std::span<const NamedLayout> usual_layouts() {
    static const std::vector<NamedLayout> layouts{
        {"butterfly", drawn_layout({"##", "##"})},
        {"flower", drawn_layout({" #", "###", " #"})},
        {"twodoku", drawn_layout({"#", "", "  #"})},
        {"samurai", drawn_layout({"#   #", "", "  #", "", "#   #"})},
        {"sohei", drawn_layout({"  #", "", "#   #", "", "  #"})},
        {"windmill", drawn_layout({" #", "    #", "  #", "#", "   #"})},
        {"gattai-8", drawn_layout({"#   #   #", "", "  #   #", "", "#   #   #"})},
        {"sumo", drawn_layout({"#   #   #", "", "  #   #", "", "#   #   #", "", "  #   #", "", "#   #   #"})},
        {"shogun", drawn_layout({"#   #   #   #", "", "  #   #   #", "", "#   #   #   #"})},
    };
    return layouts;
}

Corner extent_of(Shape shape) {
    Corner extent;
    for (const auto [row, column] : shape.corners())
        extent = {std::max(extent.row, row + shape.digit_count()),
                  std::max(extent.column, column + shape.digit_count())};
    return extent;
}

std::optional<Shape> layout_shown_by(std::span<const Digit> square, std::size_t line) {
    const int side = static_cast<int>(whole_root(square.size()));
    // A proper puzzle may lack one of its digits.
    const int highest = side > grid_side ? std::ranges::max(square) : 0;
    if (highest < grid_side - 1 || highest > grid_side) return std::nullopt;
    // So many givens of one grid would hardly lack its higher digits by chance, or all miss the holes.
    const std::ptrdiff_t givens = std::ssize(square) - std::ranges::count(square, 0), ample = 2 * std::ptrdiff_t{side};
    bool looks_so = givens > 2 * ample && whole_root(side) == 0;
    std::vector<Shape> shown;
    for (const auto& [name, shape] : usual_layouts()) {
        if (shape.side() != side || !keeps_out_of_holes(square, shape)) continue;
        looks_so = looks_so || givens >= ample;
        const bool has_holes = Grid(shape).empty_count() < square.size();
        const bool is_no_large_grid =
            has_holes ? givens >= ample
                      : find_clash(Grid(Shape::of_side(side), {square.begin(), square.end()})).has_value();
        if (is_no_large_grid && needs_each_grid(square, shape)) shown.push_back(shape);
    }
    if (shown.size() == 1) return shown.front();
    if (!looks_so) return std::nullopt;
    throw ReadError(
        line,
        "no digit of this grid exceeds 9, so it looks like grids that overlap; write their layout right above it, "
        "such as 'shape butterfly' or 'shape samurai', unless it has boxes of its own",
        ReadError::Kind::unknown_boxes);
}

}  // namespace dlx::sudoku::text
