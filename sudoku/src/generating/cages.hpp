#pragma once

#include <functional>
#include <vector>

#include "common/random.hpp"
#include "rules/board.hpp"

namespace dlx::sudoku::generating {

/// Starts with a cage for each cell of a full grid, and joins cages that touch for as long as the result suits.
/// Whatever it does to some cells, it also does to their images.
std::vector<Rule> draw_cages(const Grid& full, const rules::Board& board, const std::function<Cell(Cell)>& image_of,
                             Random& random, const std::function<bool(const std::vector<Rule>&)>& suit);

}  // namespace dlx::sudoku::generating
