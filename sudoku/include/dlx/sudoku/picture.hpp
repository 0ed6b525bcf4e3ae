#pragma once

/// Grids as SVG documents. These may be called from any thread, and throw `Error` unless their arguments fit the grid.

#include <span>
#include <string>
#include <vector>

#include "dlx/sudoku/hints.hpp"
#include "dlx/sudoku/rules.hpp"
#include "dlx/sudoku/text.hpp"

namespace dlx::sudoku {

/// The largest side at which a picture's digits can be read.
inline constexpr int max_picture_side = 256;

/// What a picture shows besides the digits.
struct PictureSettings {
    /// Its regions are outlined, its diagonals and rules drawn, and an empty cell that has lost candidates shows the
    /// rest.
    Variant variant = {};
    Alphabet alphabet = Alphabet::from_one;
    /// None, or one for each cell. Heavier cells are shaded more deeply.
    std::vector<Cost> weights = {};
    std::string caption = {};
    /// Whether the rules are explained under the grid.
    bool has_legend = true;
    /// Whether an empty cell that has lost no candidate shows them too.
    bool marks_every_cell = false;
};

/// What a program needs in order to point at the cells of a picture, in the picture's units.
struct PictureFrame {
    double width = 0;
    /// The room above the first cell, and as much to its left; and the side of a cell.
    double inset = 0;
    double pitch = 0;
    /// Those that the grids reach.
    int rows = 0;
    int columns = 0;
    /// How each digit is written, from 1.
    std::vector<std::string> digit_names = {};
    /// What stands under the grid, with a line for each rule.
    std::vector<std::string> legend = {};
};

/// It holds for `to_svg`, and for a lone step of `to_svg_steps`. Throws `Error` beyond `max_picture_side`.
[[nodiscard]] PictureFrame frame_of(Shape shape, const PictureSettings& settings = {});

/// Draws `grid`, with the cells that are filled in `givens` in bold. Throws `Error` beyond `max_picture_side`.
[[nodiscard]] std::string to_svg(const Grid& givens, const Grid& grid, const PictureSettings& settings = {});

/// Draws puzzles of one shape, numbered, on an A4 page. Throws `Error` if there is none, or as `to_svg` does.
[[nodiscard]] std::string to_svg_sheet(std::span<const Grid> puzzles, const PictureSettings& settings = {});

/// Draws the steps that `hints` gave for the puzzle, each with the candidates before it and with its words. With no
/// step it draws the candidates. It starts after the `earlier` steps. Throws `Error` as `hints` does, and if the grids
/// would have over 100,000 cells in all.
[[nodiscard]] std::string to_svg_steps(const Grid& puzzle, std::span<const Hint> steps, const Variant& variant = {},
                                       std::span<const Hint> earlier = {});

/// Draws where the penalty of the full `grid` lies, in a picture whose size does not grow with the grid.
[[nodiscard]] std::string penalty_map(const Grid& givens, const Grid& grid);

}  // namespace dlx::sudoku
