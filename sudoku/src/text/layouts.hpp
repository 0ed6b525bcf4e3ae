#pragma once

/// The usual layouts of grids that overlap.

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku::text {

struct NamedLayout {
    std::string_view name;
    Shape shape;
};

std::span<const NamedLayout> usual_layouts();

/// The rows and the columns of the board that its grids reach.
Corner extent_of(Shape shape);

/// The usual layout that a square of digits shows, or nothing if it looks like one large grid. Throws `ReadError` if it
/// looks like grids that overlap, and does not show how.
std::optional<Shape> layout_shown_by(std::span<const Digit> square, std::size_t line);

}  // namespace dlx::sudoku::text
