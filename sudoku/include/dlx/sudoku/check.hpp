#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "dlx/problem.hpp"
#include "dlx/sudoku/rules.hpp"

namespace dlx::sudoku {

/// What an answer is held to.
struct CheckSettings {
    Variant variant = {};
    /// One for each cell. With none, a 9×9 grid has `ring_weights`, and any other has no score.
    std::vector<Cost> weights = {};
    /// Whether digits may clash.
    bool relaxed = false;
};

/// The answer of `check`. A grid of the wrong side has only a fault.
struct Verdict {
    /// Why the answer fails, if it does.
    std::optional<std::string> fault = {};
    /// The total, unless there are diagonals, regions or rules.
    std::optional<std::size_t> penalty = {};
    std::optional<Cost> score = {};
};

/// Judges an answer by the puzzle's boxes, whatever its own. Any thread may call it. Throws `Error` if the settings do
/// not fit the puzzle.
[[nodiscard]] Verdict check(const Grid& puzzle, const Grid& answer, const CheckSettings& settings = {});

}  // namespace dlx::sudoku
