#include "text/line.hpp"

#include <algorithm>
#include <span>

#include "common/csv.hpp"
#include "common/ignorable.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr auto npos = std::string_view::npos;

/// How many characters of `word` are figures or signs for a blank.
std::size_t plain_count(std::string_view word) {
    return std::ranges::count_if(word, [](char character) { return is_figure(character) || is_blank(character); });
}

bool is_border(std::string_view text) {
    return ignorable::is_drawing(text) &&
           (text.find_first_of("+=~`") != npos || (text.find('-') != npos && text.find_first_of(".*_") != npos));
}

/// Where the rating after a row or a border starts, or the size of `text`.
std::size_t rating_start(std::string_view text) {
    constexpr std::size_t narrowest_row = 9;
    constexpr std::size_t longest_rating = 63;
    for (std::size_t at = std::max(text.size(), narrowest_row + longest_rating) - longest_rating; at < text.size();
         ++at) {
        const char before = text[at - 1];
        if (is_letter(text[at]) && (is_space(before) || before == '|' || before == '*') &&
            ignorable::is_rating(text.substr(at)))
            return at;
    }
    return text.size();
}

/// The first word that looks like a puzzle and not like a hexadecimal key that stands before one.
const std::string_view* find_puzzle(const Words& words) {
    std::size_t longest = 0;
    for (const std::string_view word : words) longest = std::max(longest, word.size());
    for (const std::string_view& word : words) {
        if (looks_like_puzzle(word) && (plain_count(word) == word.size() || 5 * word.size() > 4 * longest))
            return &word;
    }
    return nullptr;
}

/// How many leading words are as wide as the first.
std::size_t even_count(const Words& words) {
    const auto is_other = [&](std::string_view word) { return word.size() != words.front().size(); };
    return std::ranges::find_if(words, is_other) - words.begin();
}

/// Whether the words are groups of cells, as in `53. .7. ...`, instead of a cell each.
bool are_groups(const Words& words) {
    const std::size_t widest_number = std::max<std::size_t>(2, std::to_string(words.size()).size());
    const auto is_decimal = [](std::string_view word) { return without_point(word) != word; };
    return words.size() < shortest_row || (even_count(words) == words.size() && words.front().size() > widest_number &&
                                           !std::ranges::all_of(words, is_decimal));
}

/// Whether a line starts with as many groups as each has cells, which are the rows of a puzzle.
bool starts_with_rows(const Words& words) {
    const std::size_t side = words.empty() ? 0 : words.front().size();
    if (side < shortest_row || side > max_compact_side || even_count(words) < side) return false;
    if (side >= 6) return 2 * plain_count(words.front()) >= side;
    // Groups of four are also those of a row of 16, so it takes small digits and then a remark.
    const auto is_small = [](char cell) { return is_blank(cell) || (cell >= '0' && cell <= '4'); };
    const auto is_row = [&](std::string_view word) { return std::ranges::all_of(word, is_small); };
    return side == 4 && words.size() == 5 && words.back().size() != 4 &&
           std::ranges::all_of(std::span(words).first(4), is_row);
}

void take_characters(Line& line, std::span<const std::string_view> words) {
    for (const std::string_view word : words) {
        for (const char character : word) line.marks.push_back(static_cast<unsigned char>(character));
    }
    line.puzzle_start = words.front().data() - line.text.data();
    line.remark_start = words.back().data() + words.back().size() - line.text.data();
}

/// As in `53oo7oooo`. That must become an error, or a whole grid would pass for titles.
bool has_strange_blanks(std::span<const Mark> marks) {
    const std::ptrdiff_t figures = std::ranges::count_if(marks, is_figure);
    const auto other = std::ranges::find_if_not(marks, is_figure);
    return marks.size() >= 9 && figures > 0 && other != marks.end() && *other > ' ' &&
           figures + std::ranges::count(marks, *other) == std::ssize(marks);
}

/// Whether the marks are cells, even if some are mistyped, and not the letters of a title.
bool are_cells(const Line& line, const Words& words) {
    const auto is_plain = [](Mark mark) { return mark >= first_number || is_figure(mark) || is_blank(mark); };
    const std::size_t plain = std::ranges::count_if(line.marks, is_plain);
    const std::size_t width = line.marks.size();
    if (4 * plain >= 3 * width || (line.delimiter != 0 && plain > 1 && 2 * plain > width)) return true;
    if (has_strange_blanks(line.marks) ||
        (line.fields.size() > width + 1 && std::ranges::count_if(line.fields, is_digit) > 1))
        return true;
    const auto fits = [&](Mark mark) { return is_plain(mark) || (is_letter(mark) && letter_rank(mark) < width); };
    return width > 9 && even_count(words) == words.size() && (words.size() == 1 || words.size() >= 3) &&
           std::ranges::all_of(line.marks, fits);
}

std::size_t cells_before_bar(const Line& line, const Words& words) {
    if (!line.spaced) return words.size() > 1 ? words.front().size() : 0;
    const std::size_t bar = line.text.find_first_of("|!", words.front().data() - line.text.data());
    if (bar == npos) return 0;
    return std::ranges::count_if(words, [&](std::string_view word) { return word.data() < &line.text[bar]; });
}

/// Sets the fields if they are those of a spreadsheet's row.
void take_fields(Line& line, std::string_view text) {
    const char delimiter = csv::separator_of(text);
    if (delimiter == csv::blanks) return;
    Words fields;
    csv::split(text, delimiter, fields);
    const auto is_several = [](std::string_view field) { return std::ranges::any_of(field, is_separator); };
    const auto is_given = [](std::string_view field) { return field.size() == 1 && is_digit(field[0]); };
    // One spoilt field among digits and empty fields leaves it a row, so that the error is about that field.
    const bool is_spoilt = std::ranges::count_if(fields, is_given) > 1 && std::ranges::count(fields, "") > 1;
    if (fields.size() < shortest_row || std::ranges::count_if(fields, is_several) > (is_spoilt ? 1 : 0)) return;
    for (const std::string_view field : fields) line.fields.push_back(field.empty() ? no_mark : mark_of(field));
    line.delimiter = delimiter;
}

Line::Kind take_row(Line& line, std::string_view text, const Words& words) {
    take_fields(line, text);
    if (words.empty()) return line.delimiter != 0 ? Line::Kind::vacant : Line::Kind::border;

    // A spreadsheet's row may hold only a few numbers, which must not be taken for groups.
    const std::size_t widest_number = std::max<std::size_t>(2, std::to_string(line.fields.size()).size());
    const auto is_short = [&](std::string_view word) { return without_point(word).size() <= widest_number; };
    line.spaced = !are_groups(words) || (line.delimiter != 0 && std::ranges::any_of(words, is_short));
    if (line.spaced) {
        for (const std::string_view word : words) line.marks.push_back(mark_of(word));
    } else {
        take_characters(line, words);
        line.delimiter = 0;
    }
    const bool is_fraction = words.size() == 2 && line.marks.size() < 6 && text.find_first_of("/:") != npos;
    const bool is_heading =
        is_fraction || (words.size() == 1 && line.marks.size() < shortest_row && line.delimiter == 0);
    if (is_heading || !are_cells(line, words)) return Line::Kind::title;

    line.box_width = cells_before_bar(line, words);
    const Mark first = line.marks.front();
    if ((first == '-' || first == '_' || first == '*') &&
        std::ranges::count(line.marks, first) == std::ssize(line.marks)) {
        line.filler = static_cast<char>(first);
    }
    if (line.spaced || line.marks.size() <= max_compact_side) return Line::Kind::row;
    return line.filler != 0 ? Line::Kind::border : Line::Kind::puzzle;
}

Line::Kind take_any(Line& line) {
    const std::string_view text = line.body();
    if (is_border(text)) return Line::Kind::border;
    if (ignorable::is_date(text) && text.size() < 2 * shortest_puzzle) return Line::Kind::title;
    const Words words = words_of(text);

    const std::string_view* puzzle = find_puzzle(words);
    if (starts_with_rows(words)) {
        take_characters(line, std::span(words).first(words.front().size()));
        return Line::Kind::puzzle;
    }
    if (puzzle != nullptr && (words.size() > 1 || puzzle->size() > max_compact_side)) {
        take_characters(line, {puzzle, 1});
        return Line::Kind::puzzle;
    }
    return take_row(line, text, words);
}

}  // namespace

bool looks_like_puzzle(std::string_view word) {
    if (word.size() < shortest_puzzle) return false;
    const bool is_ornament = word.find_first_not_of(word.front()) == npos && word.front() != '0';
    if (is_ornament) return (word.size() > 64 || word.front() == '.') && whole_root(word.size()) != 0;
    return word.size() == 81 || word.size() >= 100 || 2 * plain_count(word) >= word.size();
}

ReadError unreadable_fault(const Line& line) {
    if (line.is(Line::Kind::binary)) return {line.number, "this is not UTF-8 text; save it as UTF-8 or ASCII"};
    return {line.number, "the line is longer than " + std::to_string(max_line_length) + " bytes"};
}

Line classify(std::string_view text, bool is_piece) {
    Line line;
    line.text = is_piece ? in_ascii(text) : without_exponents(in_ascii(text));
    line.body_size =
        rating_start(trim(line.text).starts_with('#') ? std::string_view(line.text) : before_comment(line.text));
    if (text.find('\0') != npos) {
        line.kind = Line::Kind::binary;
    } else {
        line.kind = is_piece ? Line::Kind::overlong : take_any(line);
    }
    return line;
}

}  // namespace dlx::sudoku::text
