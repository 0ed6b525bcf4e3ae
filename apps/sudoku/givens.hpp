#pragma once

#include <optional>
#include <string>

#include "dlx/sudoku/grid.hpp"

namespace dlx::app {

/// Names the first cell of `answer` that is empty or has lost its given, if there is one. Both have the same side.
inline std::optional<std::string> find_gap_or_change(const sudoku::Grid& puzzle, const sudoku::Grid& answer) {
    for (int row = 0; row < puzzle.side(); ++row) {
        for (int column = 0; column < puzzle.side(); ++column) {
            const sudoku::Digit given = puzzle.at(row, column);
            const sudoku::Digit digit = answer.at(row, column);
            if (digit != 0 && (given == 0 || given == digit)) continue;
            const std::string cell = "row " + std::to_string(row + 1) + ", column " + std::to_string(column + 1);
            if (digit == 0) return cell + " is empty";
            return cell + " holds " + std::to_string(digit) + ", but " + std::to_string(given) + " was given";
        }
    }
    return std::nullopt;
}

}  // namespace dlx::app
