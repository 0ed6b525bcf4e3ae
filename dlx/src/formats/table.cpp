// A table is any titles, then perhaps a line of its sizes, then perhaps a header, and from there on only rows.

#include "formats/table.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "formats/cells.hpp"
#include "formats/readers.hpp"

namespace dlx::formats {
namespace {

/// So many lines show whether a text may be a matrix.
constexpr int telling_lines = 20;

bool is_bit(std::string_view cell) { return !cell.empty() && bit(cell); }

csv::Fields cells_of(std::string_view line, char separator) {
    csv::Fields cells;
    csv::split(line, separator, cells);
    return cells;
}

csv::Fields filled(csv::Fields cells) {
    std::erase(cells, "");
    return cells;
}

/// Tabs mark empty cells in a file from a spreadsheet. In rows of uneven length that write their zeros, they only
/// align.
bool tabs_separate(TextLines rows) {
    const auto tabs = std::ranges::count(rows.text(), '\t');
    bool is_even = true;
    bool has_zeros = false;
    do {
        const bool has_spaces = rows.text().find(' ') != std::string_view::npos;
        is_even = is_even && std::ranges::count(rows.text(), '\t') == tabs &&
                  !(has_spaces && row_separator(rows.text()) == csv::blanks);
        has_zeros = has_zeros || std::ranges::count(split(rows.text()), "0") > 0;
    } while ((is_even || !has_zeros) && next_row(rows));
    return is_even || !has_zeros;
}

char find_separator(TextLines& lines) {
    while (next_row(lines)) {
        const std::optional<char> separator = row_separator(lines.text());
        if (separator) return *separator == '\t' && !tabs_separate(lines) ? csv::blanks : *separator;
    }
    throw Error("there is no row of zeros and ones");
}

/// Whether the figures among some cells count up from 0 or 1 to at least `least_last`.
bool counts_up(const csv::Fields& cells, int least_last) {
    std::optional<int> last;
    for (const std::string_view cell : cells) {
        if (!is_figure(cell)) continue;
        const int number = to_number<int>(cell).value_or(-1);
        if (last ? number != *last + 1 : number != 0 && number != 1) return false;
        last = number;
    }
    return last >= least_last;
}

/// A row with a slip in it must not pass for a header, which therefore holds a 0 or 1 only among names or as a number.
bool is_header(const csv::Fields& cells, const csv::Fields& below) {
    const csv::Fields names = filled(cells);
    const auto bits = std::ranges::count_if(names, is_bit);
    if (bits == 0) return true;
    if (below.empty()) return false;
    // pandas leaves the corner above its index empty.
    const bool has_corner = below[0] == "0" && (cells[0].empty() || cells.size() + 1 == below.size());
    if (has_corner && names[0] == "0" && counts_up(names, cells[0].empty() ? 1 : 0)) return true;
    const bool starts_with_names = !bit(names[0]) && !bit(names[1]) && !is_figure(names[1]);
    return counts_up(names, 2) || (starts_with_names && 2 * bits < std::ssize(names));
}

/// Whether a line gives the numbers of the rows and columns below it, in either order.
bool gives_sizes(TextLines lines, char separator) {
    const std::vector<std::string_view> words = split(lines.text(), " \t,;");
    if (words.size() != 2 || !is_digits(words[0]) || !is_digits(words[1]) || !next_row(lines)) return false;
    const std::size_t width = cells_of(lines.text(), separator).size();
    if (width <= 2) return false;  // It is then a header or a row.
    std::size_t height = 1;
    const std::size_t one = to_number<std::size_t>(words[0]).value_or(0);
    const std::size_t other = to_number<std::size_t>(words[1]).value_or(0);
    if (one != width && other != width) return false;
    while (next_row(lines)) ++height;
    return height == (one == width ? other : one);
}

/// Whether a header is one cell short because the rows start with labels or numbers, as pandas and R write them.
bool lacks_corner(TextLines lines, char separator) {
    const TextLines header = lines;
    const bool is_indented = is_space(header.text().front());
    if (!is_indented && std::ranges::all_of(cells_of(header.text(), separator), is_figure)) return false;
    csv::Fields column;
    constexpr std::size_t enough = 3;  // No three bits differ.
    while (column.size() < enough && next_row(lines)) column.push_back(cells_of(lines.text(), separator)[0]);
    if (std::ranges::none_of(column, is_bit) || counts_up(column, 2)) return true;
    if (!std::ranges::all_of(column, is_bit)) return is_indented;
    if (column.size() == enough || column.front() == (column.size() > 1 ? column.back() : "")) return false;

    const auto end_of = [](std::string_view line) { return line.find_last_not_of(" \t"); };
    if (lines.text().starts_with('"') || (is_indented && end_of(header.text()) == end_of(lines.text()))) return true;
    if (separator != csv::blanks || (!is_indented && column.front() != "0")) return false;
    throw ParseError(
        header.number(),
        "this could be a title, or a header above numbered rows; start it with '# ', or add 'row' before it");
}

/// A title is one cell of words, or a few above a wider header. Between blanks it is any words but 0 and 1, if they
/// cannot be the header.
bool is_title(std::string_view line, char separator, const csv::Fields& below) {
    const csv::Fields cells = cells_of(line, separator);
    const csv::Fields words = filled(cells);
    if (std::ranges::any_of(words, is_bit) || std::ranges::all_of(words, is_figure)) return false;
    if (std::ranges::all_of(words, is_tick)) return false;
    const bool is_above_row = std::ranges::any_of(below, is_bit) && !is_header(below, below);
    const bool could_be_header = is_above_row && cells.size() == below.size() && !cells.back().empty();
    const bool is_above_header = std::ranges::none_of(below, is_bit) && words.size() < filled(below).size();
    if (separator != csv::blanks) return (words.size() == 1 && !could_be_header) || is_above_header;
    return !could_be_header && std::ranges::count(words, "cost", lower_case) == 0;
}

/// NumPy writes a header as a comment above the rows. It matters if it names their costs.
csv::Fields commented_header(TextLines lines, char separator, std::size_t width) {
    while (lines.next() && is_no_row(lines.text())) {
        if (!lines.text().starts_with('#')) continue;
        csv::Fields cells = cells_of(lines.text().substr(1), separator);
        const auto is_cost = [](std::string_view cell) { return is_headed(cell, "cost"); };
        if (cells.size() == width && std::ranges::any_of(cells, is_cost)) return cells;
    }
    return {};
}

}  // namespace

Table::Table(TextLines& lines) : above_rows(lines) {
    separator = find_separator(lines);
    csv::Fields title_words;
    const bool is_indented = next_row(lines = above_rows) && is_space(lines.text().front());
    for (lines = above_rows; next_row(lines); above_rows = lines) {
        const csv::Fields cells = cells_of(lines.text(), separator);
        TextLines ahead = lines;
        const csv::Fields below = next_row(ahead) ? cells_of(ahead.text(), separator) : csv::Fields();
        if (gives_sizes(lines, separator)) continue;
        if (!is_header(cells, below)) {
            if (separator != csv::blanks || title_words.size() != cells.size()) {
                header = commented_header(above_rows, separator, cells.size());
                return;
            }
            // pandas prints the name of its index on a line of its own, below the other names.
            if (titles.size() == 2 && is_indented && trim(above_rows.text()) == title_words.back()) {
                std::rotate(title_words.begin(), title_words.end() - 1, title_words.end());
                header = title_words;
                titles.clear();
                return;
            }
            throw Error("the lines above this row could be titles or one header; join them, or start them with '# '");
        }
        const bool is_short = cells.size() + 1 == below.size() && std::ranges::any_of(below, is_bit) &&
                              (cells.size() > 1 || separator == csv::blanks) && lacks_corner(lines, separator);
        if (!is_short && is_title(lines.text(), separator, below)) {
            if (!ignorable::is_table_title(lines.text()))
                throw Error("a matrix cannot hold a rule about its items; if this is a title, start it with '# '");
            titles.push_back(lines.number());
            title_words.insert(title_words.end(), cells.begin(), cells.end());
            continue;
        }
        header = cells;
        if (is_short) header.insert(header.begin(), "");
        above_rows = std::exchange(lines, ahead);
        return;
    }
}

bool is_no_row(std::string_view line) {
    return ignorable::is_empty_row(line) || ignorable::is_table_comment(line) || ignorable::is_table_footer(line);
}

bool next_row(TextLines& lines) {
    if (!lines.next_but(is_no_row)) return false;
    csv::complete_row(lines);
    return true;
}

std::optional<char> row_separator(std::string_view line) {
    for (const char separator : {csv::separator_of(line), csv::blanks}) {
        const csv::Fields cells = cells_of(line, separator);
        const auto is_spaced = [](std::string_view cell) { return cell.find(' ') != cell.npos && is_figure(cell); };
        if (std::ranges::any_of(cells, is_bit) && (separator == ';' || std::ranges::none_of(cells, is_spaced)))
            return separator;
    }
    return std::nullopt;
}

bool is_figure(std::string_view cell) {
    if (!has_digit(cell)) return false;
    return cell.substr(1).find_first_not_of("0123456789 .,%$€£¥") == std::string_view::npos
               ? std::string_view("0123456789+-.$€£¥").find(cell[0]) != std::string_view::npos
               : to_number<double>(cell).has_value();
}

bool may_be_matrix(TextLines lines) {
    if (may_be_matrix_market(lines)) return false;  // Its banner is no title.
    for (int seen = 0; seen < telling_lines && next_row(lines); ++seen) {
        if (row_separator(lines.text())) return true;
    }
    return false;
}

bool resembles_matrix(TextLines lines) {
    int lead = 0;
    for (int seen = 0; seen < telling_lines && next_row(lines); ++seen) {
        const char separator = row_separator(lines.text()).value_or(csv::blanks);
        const csv::Fields cells = cells_of(lines.text(), separator);
        const bool is_row = separator != csv::blanks || 2 * std::ranges::count_if(cells, is_bit) > std::ssize(cells);
        lead += is_row ? 1 : seen > 0 ? -1 : 0;
    }
    return lead > 0;
}

}  // namespace dlx::formats
