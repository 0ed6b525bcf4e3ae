#pragma once

/// All that means nothing in an input. A reader takes any other text for part of the problem, or refuses it.
/// docs/formats.md has the same list, under "What means nothing".

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/lines.hpp"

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

/// Whether a word is in a list of them, in any letter case.
inline bool is_among(std::string_view word, std::string_view list) {
    return std::ranges::count(split(list), lower_case(word)) > 0;
}

/// Whether any word of a text is.
inline bool mentions(std::string_view text, std::string_view list) {
    return std::ranges::any_of(split(text, " \t,;:.()[]_$\""), [&](auto word) { return is_among(word, list); });
}

// In a 0-1 program.

/// Within a section of MPS, an indented star may start a name.
constexpr bool is_mps_comment(std::string_view line, bool is_outside_sections) {
    return line.starts_with('*') || trim(line) == "*" || is_comment(line, is_outside_sections ? "*" : "* ");
}

constexpr std::string_view without_lp_comment(std::string_view line) { return line.substr(0, line.find('\\')); }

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

/// What pandas prints below a frame or a series.
constexpr bool is_table_footer(std::string_view line) {
    return line.starts_with("dtype: ") || (line.starts_with("Name: ") && line.find(", dtype: ") != line.npos) ||
           (line.starts_with('[') && line.ends_with(" columns]"));
}

/// Whether words above a table may be its title: they say nothing of how its items are covered.
inline bool is_table_title(std::string_view line) { return !mentions(line, "| secondary optional twice"); }

/// The headings of columns that tell about a row.
inline bool is_label_heading(std::string_view heading) {
    return is_among(heading,
                    "# id index no nr number row option name label crew description note notes remark remarks "
                    "comment comments");
}

// In a tiling. So does all after `//`.

/// `#` also draws a cell, so it begins a comment only if a blank and a real word follow, and no more cells.
inline bool is_tiling_comment(std::span<const std::string_view> words) {
    const auto is_drawn = [](std::string_view word) { return word.find_first_not_of("#?.0123456789") == word.npos; };
    const auto has_cell = [&](std::string_view word) {
        return is_drawn(word) && (word == "#" || word.starts_with("##"));
    };
    const auto is_real = [&](std::string_view word) {
        const bool is_letter = (word[0] | 0x20) >= 'a' && (word[0] | 0x20) <= 'z';
        return word.size() > 1 && !is_drawn(word) && !(is_letter && word.find_first_not_of(word[0]) == word.npos);
    };
    return words.size() > 1 && words[0] == "#" && words[1].find_first_of("#?.") != 0 &&
           std::ranges::any_of(words, is_real) && std::ranges::none_of(words.subspan(1), has_cell);
}

/// Whether one slip of the fingers, at most, parts two words.
inline bool is_nearly(std::string_view one, std::string_view other) {
    for (; !one.empty() && other.starts_with(one.front()); other.remove_prefix(1)) one.remove_prefix(1);
    for (; !one.empty() && other.ends_with(one.back()); other.remove_suffix(1)) one.remove_suffix(1);
    return std::max(one.size(), other.size()) <= 1 || (one.size() == 2 && other == std::string{one[1], one[0]});
}

/// An underline, or words that are no row, no mistyped statement and no rule, and name no size but one of `sizes`.
inline bool is_tiling_title(std::string_view line, std::span<const std::string_view> keywords,
                            const std::set<std::string>& sizes) {
    if (line.find_first_not_of("=-_~ \t") == std::string_view::npos) return true;
    const std::string lower = lower_case(line);
    const std::vector<std::string_view> words = split(lower, " \t,;:()=");
    const auto is_rule = [&](std::string_view word) {
        const auto starts = [&](auto... stems) { return (word.starts_with(stems) || ...); };
        const bool is_size = word.find_first_not_of("0123456789x") == word.npos && split(word, "x").size() > 1;
        return starts("flip", "turn", "rotat", "mirror", "reflect", "spare", "touch", "toroid", "wrap") ||
               is_among(word, "twice copies torus must cannot") || (is_size && !sizes.contains(std::string(word)));
    };
    // A row is drawn with few characters. Of one that is not ASCII, the last byte stands for it.
    std::set<char> letters;
    for (std::size_t at = 0; at < lower.size(); ++at) {
        const bool is_last = (lower[at + 1] & 0xC0) != 0x80;
        if (is_last && (lower[at] >= 'a' || (lower[at] & 0x80) != 0)) letters.insert(lower[at]);
    }
    constexpr std::size_t fewest_letters = 3;
    return letters.size() >= fewest_letters && std::ranges::none_of(words, is_rule) &&
           !is_among(words[0], "no use hole holes remove without open tile tiles set lattice") &&
           !is_among(words.back(), "one-sided distinct hex grid") &&
           std::ranges::none_of(keywords, [&](std::string_view keyword) { return is_nearly(words[0], keyword); });
}

// In a manifest.

/// A file's name may hold `#`, so a comment that does not begin its line has a blank on each side of the sign.
inline std::string_view without_manifest_comment(std::string_view line) {
    line = trim(line);
    for (const std::string_view word : split(line)) {
        if (word == "#" || line.starts_with('#')) return trim(line.substr(0, word.data() - line.data()));
    }
    return line;
}

/// A line above the header that starts with none of the `keywords`, and names no result and no file.
inline bool is_manifest_title(std::string_view line, std::span<const std::string_view> keywords) {
    line = without_manifest_comment(line);
    const auto holds = [&](auto... marks) { return ((line.find(marks) != line.npos) || ...); };
    return std::ranges::count(keywords, line.substr(0, line.find_first_of(" \t"))) == 0 &&
           !holds("=", ".dlx", ".txt", ".csv", ".in", ".regress");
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

// The rest take words in lower case.

/// Whether `word`, or that without its final s, is in a list with blanks around each entry.
inline bool is_listed(std::string_view word, std::string_view list) {
    const auto has = [&](std::string_view one) { return list.find(' ' + std::string(one) + ' ') != std::string::npos; };
    return has(word) || (word.size() > 3 && word.ends_with('s') && has(word.substr(0, word.size() - 1)));
}

/// The word before a link that only says where a puzzle came from.
inline bool is_credit(std::string_view word) { return is_listed(word, " author by copyright credit from source "); }

/// The sections of SadMan's game that hold the player's own notes.
constexpr bool is_players_section(std::string_view name) {
    return name == "pencilmarks" || name == "colours" || name == "colors";
}

/// A word that is sure to name no variant.
inline bool is_everyday(std::string_view word) {
    return is_listed(
        word,
        " advanced basic beginner bye challenging cheer classic daily diabolical difficult easy end enjoy evil expert "
        "extreme fiendish friday fun game gentle good grid hard hardest have help insane intermediate level luck "
        "master medium minimal moderate monday normal plain please puzzle regard regular saturday simple solve solved "
        "standard sudoku sunday thank thursday tough tricky tuesday unique unsolved very wednesday you ");
}

/// A word in the name of a member whose value has no bearing on the puzzle, whatever it says.
inline bool is_about_origin(std::string_view word) {
    return is_listed(word, " author creator fbclid gclid hash id key setter strategy symmetry technique utm uuid ");
}

/// The same for a member whose value is a remark.
inline bool is_about_sudoku(std::string_view word) {
    return is_about_origin(word) ||
           is_listed(word,
                     " backtrack category clue command comment copyright count created credit d date day description "
                     "difficulty file folder given grade guesse i idx index intersection label lang level license link "
                     "message meta metadata n naked name no note nr number page pair played pointing published rank "
                     "rate rating ref remark result score seed single source state status tag time timestamp title "
                     "triple unnamed updated url version year ");
}

}  // namespace dlx::ignorable
