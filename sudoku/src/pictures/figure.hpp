#pragma once

/// A grid with its rules, as a part of a larger picture.

#include <functional>

#include "common/svg.hpp"
#include "dlx/sudoku/picture.hpp"
#include "rules/canvas.hpp"

namespace dlx::sudoku {

/// What is drawn under all of a grid, and over it.
struct Annotation {
    std::function<void(Canvas&)> under = {};
    std::function<void(Canvas&)> over = {};
};

/// Its bottom right corner, in the picture's units. It has no caption.
Point figure_size(Shape shape, const PictureSettings& settings);
void draw_figure(Svg& svg, const Grid& givens, const Grid& grid, const PictureSettings& settings,
                 const Annotation& annotation);

}  // namespace dlx::sudoku
