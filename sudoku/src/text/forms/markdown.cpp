// A table with a bar between any two cells, as in Markdown, whose blanks may be left empty.

#include <algorithm>
#include <string>
#include <vector>

#include "common/csv.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// What stands between the bars, without the stars that make it bold.
Words barred_cells(const Line& line) {
    std::string_view text = trim(line.body());
    if (text.starts_with('|')) text.remove_prefix(1);
    if (text.ends_with('|')) text.remove_suffix(1);
    Words cells;
    csv::split(text, '|', cells);
    for (std::string_view& cell : cells) {
        if (cell.size() > 4 && cell.starts_with("**") && cell.ends_with("**")) cell = cell.substr(2, cell.size() - 4);
    }
    return cells;
}

/// A row of single dashes is blanks, except right under the header.
bool is_underline(const Line& line, bool is_second) {
    const std::string_view text = line.body();
    return text.find_first_not_of("|-:+= \t") == std::string_view::npos &&
           (text.find("--") != std::string_view::npos || text.find(":-") != std::string_view::npos ||
            (is_second && text.find('-') != std::string_view::npos));
}

/// Empty, or as in `1 2 3`, `A B C` and `c1 c2 c3`.
bool are_column_labels(std::span<const std::string_view> cells) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const std::string_view cell = cells[column];
        const bool is_lettered = cell.size() == 1 && is_letter(cell[0]) && letter_rank(cell[0]) == column;
        const bool is_numbered = cell.ends_with(std::to_string(column + (cells[0].ends_with('0') ? 0 : 1)));
        if (cells[0].empty() ? !cell.empty() : !is_lettered && !is_numbered) return false;
    }
    return true;
}

Puzzle parse_barred(const Text& text, std::vector<std::size_t> rows, std::size_t height, bool has_row_labels) {
    const std::size_t width = barred_cells(text[0]).size();
    const std::size_t side = has_row_labels ? width - 1 : width;
    if (rows.size() > side) rows.erase(rows.begin());
    if (rows.size() != side) throw height_fault(text[0].number, rows.size(), side);
    std::vector<Mark> marks;
    std::vector<std::size_t> numbers;
    std::string pattern;
    for (std::size_t at = 0; at < height; ++at) {
        if (!std::ranges::binary_search(rows, at)) {
            pattern.append(trim(text[at].body())) += '\n';
            continue;
        }
        const Words cells = barred_cells(text[at]);
        if (cells.size() != width) throw width_fault(text[at].number, cells.size(), width);
        if (has_row_labels) pattern.append("| ").append(cells.front()) += ' ';
        for (const std::string_view cell : std::span(cells).last(side)) {
            marks.push_back(cell.empty() ? no_mark : mark_of(cell));
            pattern += {'|', ' ', '\0', ' '};
        }
        pattern += "|\n";
        numbers.push_back(text[at].number);
    }
    const std::optional<Shape> shape = shape_for(side, 0, text.settings);
    if (!shape) throw side_fault(text[0].number, side, text.settings);
    Puzzle puzzle = decode({*shape, marks, true, numbers}, text.settings);
    use_pattern(puzzle, std::move(pattern));
    return puzzle;
}

}  // namespace

Reading read_markdown(const Text& text) {
    if (std::ranges::count(text[0].text, '|') + 1 < std::ptrdiff_t{shortest_row} || is_underline(text[0], true))
        return {};
    const Words header = barred_cells(text[0]);
    const std::size_t width = header.size();
    const auto is_row = [&](std::size_t at) {
        const Words cells = barred_cells(text[at]);
        return cells.size() >= shortest_row && std::ranges::all_of(cells, [](std::string_view cell) {
                   return cell.size() <= 3 && cell.find(' ') == std::string_view::npos;
               });
    };
    if (width < shortest_row || width > max_compact_side + 1) return {};
    const bool has_header =
        is_underline(text[1], true) && barred_cells(text[1]).size() == width && !is_underline(text[3], false);
    const bool has_row_labels = has_header && !header[1].empty() && are_column_labels(std::span(header).subspan(1)) &&
                                (header[0].size() > 2 || header[0].empty() || !is_figure(header[0].back()));
    if (!has_header && !is_row(0)) return {};

    const bool may_have_labels = has_header && !has_row_labels && are_column_labels(header);
    std::vector<std::size_t> rows{0};
    std::size_t height = 1;
    for (std::size_t at = 1; at < height + 3 && rows.size() < width + (may_have_labels ? 1 : 0); ++at) {
        if (is_underline(text[at], at == 1 && has_header) ||
            (text[at].filler == '-' && text[at].body() == text[1].body()))
            continue;
        const bool starts_next =
            rows.size() == width && is_underline(text[at + 1], false) && text[at + 1].body() == text[1].body();
        if (!is_row(at) || starts_next) break;
        rows.push_back(at);
        height = at + 1;
    }
    // An empty header is no row, and nor are letters.
    const bool lacks_row = may_have_labels && rows.size() == width && (header[0].empty() || !is_digits(header[0]));
    if (lacks_row && !header[0].empty()) return damaged(height, height_fault(text[0].number, width - 1, width));
    if (rows.size() < 3) return {};
    return attempt(height, [&] { return parse_barred(text, rows, height, has_row_labels); });
}

}  // namespace dlx::sudoku::text
