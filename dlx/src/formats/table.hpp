#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "common/csv.hpp"
#include "common/lines.hpp"

namespace dlx::formats {

/// Where the rows of a 0/1 matrix lie in a text, and how they are cut into cells.
struct Table {
    /// Leaves `lines` at the first row. Throws `Error`.
    explicit Table(TextLines& lines);

    char separator = csv::blanks;
    /// The lines above it that mean nothing.
    std::vector<std::size_t> titles;
    /// It is empty if there is none.
    csv::Fields header;
    /// Only rows, empty rows and comments follow this line.
    TextLines above_rows;
};

/// An empty row, a comment or a footer.
bool is_no_row(std::string_view line);
/// Moves to the next row, which may run over several lines.
bool next_row(TextLines& lines);

/// The separator that gives a line a cell of 0 or 1, if one does.
std::optional<char> row_separator(std::string_view line);

/// Whether a cell is meant as a number, if perhaps with a unit or in another country's way.
bool is_figure(std::string_view cell);

}  // namespace dlx::formats
