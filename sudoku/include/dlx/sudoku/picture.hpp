#pragma once

/// Grids as SVG documents. These may be called from any thread, and throw `Error` unless their arguments fit the grid.

#include <string>
#include <vector>

#include "dlx/sudoku/rules.hpp"
#include "dlx/sudoku/text.hpp"

namespace dlx::sudoku {

/// The largest side at which a picture's digits can be read.
inline constexpr int max_picture_side = 256;

/// What a picture shows besides the digits.
struct PictureSettings {
    /// Its regions are outlined, and its diagonals drawn.
    Variant variant = {};
    Alphabet alphabet = Alphabet::from_one;
    /// None, or one for each cell. Heavier cells are shaded more deeply.
    std::vector<Cost> weights = {};
    std::string caption = {};
};

/// Draws `grid`, with the cells that are filled in `givens` in bold. Throws `Error` beyond `max_picture_side`.
[[nodiscard]] std::string to_svg(const Grid& givens, const Grid& grid, const PictureSettings& settings = {});

/// Draws where the penalty of the full `grid` lies, in a picture whose size does not grow with the grid.
[[nodiscard]] std::string penalty_map(const Grid& givens, const Grid& grid);

}  // namespace dlx::sudoku
