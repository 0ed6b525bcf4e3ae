#pragma once

/// Puzzles as models, to which a program may add constraints of its own. These may be called from any thread.

#include <span>

#include "dlx/model.hpp"
#include "dlx/sudoku/rules.hpp"

namespace dlx::sudoku {

/// Its first variables are the cells, each of which holds a `Digit`. Throws `Error` if the variant does not fit.
[[nodiscard]] Model to_model(const Grid& puzzle, const Variant& variant = {});

/// The grid that a solution of such a model stands for. Throws `Error` if it has too few values, or bad ones.
[[nodiscard]] Grid grid_of(Shape shape, std::span<const Value> solution);

}  // namespace dlx::sudoku
