#pragma once

#include <optional>

#include "dlx/settings.hpp"
#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku {

/// The one puzzle that stands for all that are equivalent to this one under the plain rules: by renaming digits,
/// reordering bands, stacks and the lines within them, and transposing if the boxes are square. Which one that is may
/// change from one release to the next. Nothing if the time limit or the stop token ends it.
[[nodiscard]] std::optional<Grid> canonical(const Grid& puzzle, const Limits& limits = {});

}  // namespace dlx::sudoku
