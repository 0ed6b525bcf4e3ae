#pragma once

#include <span>

#include "dlx/sudoku/grid.hpp"
#include "fill/stack.hpp"

namespace dlx::sudoku::filling {

/// Decides in advance which digits some boxes will go without, and strikes them from the `stacks` of `grid`.
///
/// A box whose givens clash lacks more digits than it has empty cells. Leaving one out is free only where both the band
/// and the stack have more boxes that lack the digit than lines that do. A stack on its own cannot see the bands' part.
void choose_omissions(const Grid& grid, std::span<Stack> stacks);

}  // namespace dlx::sudoku::filling
