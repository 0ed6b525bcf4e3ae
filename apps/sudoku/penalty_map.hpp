#pragma once

#include <string>

#include "dlx/sudoku/grid.hpp"

namespace dlx::app {

/// An SVG picture of where the penalty of the full `grid` lies. Its size does not grow with the grid.
std::string penalty_map(const sudoku::Grid& givens, const sudoku::Grid& grid);

}  // namespace dlx::app
