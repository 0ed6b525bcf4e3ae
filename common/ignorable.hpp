#pragma once

/// All that means nothing in an input. A reader takes any other text for part of the problem, or refuses it.
/// docs/formats.md has the same list, under "What means nothing".

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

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

// In a Sudoku file. So does a title or a remark that names no rule, cell or second grid.

/// A border, a bracket or a fence.
constexpr bool is_drawing(std::string_view line) {
    return line.find_first_not_of("-+=|_*~.:'`/\\[](){},;!# \t") == std::string_view::npos;
}

/// As in 2024-01-31 or 31.01.2024, perhaps with a time after it.
constexpr bool is_date(std::string_view text) {
    const std::string_view word = trim(text).substr(0, trim(text).find_first_of(" \t,;"));
    if (word.size() != 10) return false;
    const bool year_first = is_digits(word.substr(0, 4));
    const char sign = word[year_first ? 4 : 2];
    const std::string_view year = word.substr(year_first ? 0 : 6, 4);
    const auto figures = std::ranges::count_if(word, [](char letter) { return letter >= '0' && letter <= '9'; });
    return figures == 8 && std::string_view("-./").find(sign) != std::string_view::npos &&
           word[year_first ? 7 : 5] == sign && (year.starts_with("19") || year.starts_with("20"));
}

/// A date, or a number above a grid, as in `12`, `12.`, `3/10` and the -1 of Lloyd and Amos's header.
constexpr bool is_sudoku_heading(std::string_view line) {
    const std::size_t start = line.find_first_not_of("#([-= ");
    if (start == std::string_view::npos || is_date(line)) return true;
    const std::string_view number = line.substr(start, line.find_last_not_of(".:)]-=,; \t") + 1 - start);
    return is_digits(number.substr(0, 1)) && number.find_first_not_of("0123456789/:") == std::string_view::npos;
}

/// What follows a row in a forum's post, such as `ED=7.1/1.2/1.2` or `Rating: 7`.
constexpr bool is_rating(std::string_view text) {
    constexpr auto names = std::to_array<std::string_view>(
        {"ed", "er", "ep", "se", "ser", "skfr", "rating", "score", "difficulty", "level"});
    const std::string_view name = text.substr(0, text.find_first_of(" =:"));
    const auto is_same = [](char written, char wanted) { return (written | 0x20) == wanted; };
    const std::string_view value = text.substr(name.size());
    return std::ranges::any_of(names, [&](std::string_view one) { return std::ranges::equal(name, one, is_same); }) &&
           value.find_first_not_of(" =:") != std::string_view::npos && value.size() <= 24 &&
           value.find_first_not_of(" \t=:/.0123456789") == std::string_view::npos;
}

// The next three take words in lower case, without blanks and dashes.

/// The words before a link that only says where a puzzle came from.
constexpr bool is_credit(std::string_view words) {
    constexpr auto starts = std::to_array<std::string_view>({"author", "by", "copyright", "credit", "from", "source"});
    return std::ranges::any_of(starts, [&](std::string_view start) { return words.starts_with(start); });
}

/// The sections of SadMan's game that hold the player's own notes.
constexpr bool is_players_section(std::string_view name) {
    return name == "pencilmarks" || name == "colours" || name == "colors";
}

/// The name of a member of JSON or XML that tells about a puzzle. Its value is a remark.
inline bool is_about_sudoku(std::string_view name) {
    static const std::vector<std::string_view> names = split(
        "author category clues commandstack comment comments count created createdat creator credit date description "
        "difficulty file folder givens grade id index key kind label lang lastplayed level license line link message "
        "meta "
        "metadata mode n name no note notes number rating remark remarks results score seed source sourceurl state "
        "status "
        "tags time timestamp title type url uuid version");
    return std::ranges::count(names, name) != 0 || name.starts_with("utm");
}

}  // namespace dlx::ignorable
