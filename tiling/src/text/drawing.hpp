#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "shape.hpp"

namespace dlx::tiling::detail {

/// The cells of a board or piece as they were drawn.
struct Figure {
    Shape points;
    /// For each point, whether it was drawn as `?`.
    std::vector<bool> spare;
};

/// Whether a line holds only `#` (a cell), `?` (a spare cell), `.` (a hole) and blanks, or is `---` (the next layer).
bool is_drawing(std::string_view line);

/// Reads lines for which `is_drawing` holds. Throws `ParseError`, naming `line`, if they are too large or hold no cell.
///
/// Blanks mean nothing where dots have been used to make all rows equally long. Elsewhere a mark lies where it
/// appears to, so blanks are holes, unless they only space the columns out evenly.
Figure read_drawing(const std::vector<std::string_view>& lines, std::size_t line);

/// Throws `ParseError` if a box of this size is past the limit.
void check_volume(Point size, std::size_t line);

}  // namespace dlx::tiling::detail
