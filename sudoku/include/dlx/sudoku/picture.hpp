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
};

/// Draws `grid`, with the cells that are filled in `givens` in bold. Throws `Error` beyond `max_picture_side`.
[[nodiscard]] std::string to_svg(const Grid& givens, const Grid& grid, const PictureSettings& settings = {});

/// Draws puzzles of one shape, numbered, on an A4 page. Throws `Error` if there is none, or as `to_svg` does.
[[nodiscard]] std::string to_svg_sheet(std::span<const Grid> puzzles, const PictureSettings& settings = {});

/// Draws the steps that `hints` gave for the puzzle, each with the candidates before it and with its words. With no
/// step it draws the candidates. Throws `Error` as `hints` does, and if the grids would have over 100,000 cells in all.
[[nodiscard]] std::string to_svg_steps(const Grid& puzzle, std::span<const Hint> steps, const Variant& variant = {});

/// Draws where the penalty of the full `grid` lies, in a picture whose size does not grow with the grid.
[[nodiscard]] std::string penalty_map(const Grid& givens, const Grid& grid);

}  // namespace dlx::sudoku
