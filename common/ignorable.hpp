#pragma once

/// All that means nothing in an input. A reader takes any other text for part of the problem, or refuses it.
/// docs/formats.md has the same list, under "What means nothing".

#include <algorithm>
#include <string_view>

#include "common/text.hpp"

namespace dlx::ignorable {

// In every input. common/lines.hpp has taken off line ends and byte-order marks.

/// A line of blanks, page breaks and DOS's mark for the end of a file.
constexpr bool is_blank(std::string_view line) {
    return std::ranges::all_of(line,
                               [](char letter) { return is_space(letter) || letter == '\f' || letter == '\x1A'; });
}

/// A line that starts with one of the format's marks for a comment.
template <class... Marks>
constexpr bool is_comment(std::string_view line, Marks... marks) {
    return (trim(line).starts_with(marks) || ...);
}

// In a table.

/// A spreadsheet's row with nothing in it.
constexpr bool is_empty_row(std::string_view line) {
    return line.find_first_not_of(",;\t \"\f\x1A") == std::string_view::npos;
}

/// A comment where `#1` may be a label and `#N/A` a cell: its mark stands apart.
constexpr bool is_table_comment(std::string_view line) {
    const std::size_t mark = trim(line).find_first_not_of("#|/");
    return is_comment(line, "#", "|", "//") && (mark == std::string_view::npos || trim(line)[mark] == ' ');
}

}  // namespace dlx::ignorable
