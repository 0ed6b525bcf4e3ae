#pragma once

/// Where a grid with a line for each row ends, among rules, gaps, titles of figures and the next grid.

#include <cstddef>
#include <vector>

#include "text/lines.hpp"

namespace dlx::sudoku::text {

struct BlockRows {
    /// The width that most rows have.
    std::size_t side = 0;
    /// Of each row from the current line. There are none if that line turns out to be a title or a rule.
    std::vector<std::size_t> distances = {};
};

/// Takes the current line for a first row, and passes nothing. A damaged grid keeps its rows, so that it is one error.
BlockRows find_block_rows(Lines& lines);

}  // namespace dlx::sudoku::text
