#pragma once

/// The rows of a spreadsheet as text.

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/lines.hpp"

namespace dlx::csv {

using Fields = std::vector<std::string_view>;

/// The separator that stands for any run of spaces and tabs, and so leaves no field empty.
inline constexpr char blanks = ' ';

/// The separator of a row, or else `blanks`. A comma comes last, since beside the others it may be a decimal point.
/// What stands in quotes does not count, nor does a tab that only pads another separator.
constexpr char separator_of(std::string_view row) {
    char found = blanks;
    bool quoted = false;
    bool is_padding = true;
    for (const char letter : trim(row)) {
        quoted = quoted != (letter == '"');
        if (!quoted && letter == ';') return letter;
        if (!quoted && letter == ',' && found == blanks) found = letter;
        if (!quoted && letter == '\t' && !is_padding) found = letter;
        is_padding = letter == ',' || (is_padding && is_space(letter));
    }
    return found == blanks && row.find('\t') != std::string_view::npos ? '\t' : found;
}

/// Puts the fields of `row` in `fields`, without their padding and the quotes around them. A quote counts only at the
/// start of a field. Returns false if one is never closed.
inline bool split(std::string_view row, char separator, Fields& fields) {
    constexpr auto npos = std::string_view::npos;
    fields.clear();
    bool is_closed = true;
    for (std::size_t start = 0; start <= row.size();) {
        while (start < row.size() && is_space(row[start]) && (separator != '\t' || row[start] == ' ')) ++start;
        if (separator == blanks && start == row.size()) break;
        std::size_t end = start;
        while (end < row.size() && row[end] == '"') {
            const std::size_t closing = row.find('"', end + 1);
            is_closed = closing != npos;
            end = is_closed ? closing + 1 : row.size();
        }
        while (end < row.size() && (separator == blanks ? !is_space(row[end]) : row[end] != separator)) ++end;
        const std::string_view field = trim(row.substr(start, end - start));
        const bool in_quotes = field.size() >= 2 && field.front() == '"' && field.back() == '"';
        fields.push_back(in_quotes ? trim(field.substr(1, field.size() - 2)) : field);
        start = end + 1;
    }
    return is_closed;
}

/// Takes in the lines that a quoted field runs over, if its closing quote ends the field.
inline void complete_row(TextLines& lines) {
    const auto is_odd = [](std::string_view line) { return std::ranges::count(line, '"') % 2 == 1; };
    const std::string_view start = lines.text();
    if (Fields fields; start.find('"') == start.npos || !is_odd(start) || split(start, separator_of(start), fields))
        return;
    TextLines last = lines;
    if (!last.next_but([&](std::string_view line) { return !is_odd(line); })) return;
    std::size_t closing = last.text().find('"');
    while (last.text().substr(closing).starts_with("\"\"")) closing = last.text().find('"', closing + 2);
    if (last.text().substr(closing + 1, 1).find_first_not_of(",; \t") == start.npos) lines.extend_to(last);
}

/// What a field says, where a quote is written twice.
inline std::string unescape(std::string_view field) {
    std::string text(field);
    replace_all(text, "\"\"", "\"");
    return text;
}

}  // namespace dlx::csv
