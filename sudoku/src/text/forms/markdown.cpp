// A Markdown table, whose header is either labels or the first row, and whose blanks may be left empty.

#include <algorithm>
#include <string>
#include <vector>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// What stands between the bars, without the stars that make it bold.
Words markdown_cells(const Line& line) {
    std::string_view text = trim(line.body());
    if (text.starts_with('|')) text.remove_prefix(1);
    if (text.ends_with('|')) text.remove_suffix(1);
    Words cells;
    split_fields(text, '|', cells);
    for (std::string_view& cell : cells) {
        if (cell.size() > 4 && cell.starts_with("**") && cell.ends_with("**")) cell = cell.substr(2, cell.size() - 4);
    }
    return cells;
}

bool underlines_header(const Line& line) {
    if (line.body().find_first_not_of("|-: \t") != std::string_view::npos) return false;
    const Words cells = markdown_cells(line);
    const auto has_dash = [](std::string_view cell) { return cell.find('-') != std::string_view::npos; };
    return cells.size() >= shortest_row && std::ranges::all_of(cells, has_dash);
}

bool is_body_row(const Line& line) {
    const Words cells = markdown_cells(line);
    return cells.size() >= shortest_row &&
           std::ranges::all_of(cells, [](std::string_view cell) { return cell.size() <= 2; });
}

/// The rows under the header and its underline.
std::size_t body_height(Lines& lines, std::size_t width) {
    std::size_t height = 0;
    while (height <= width && is_body_row(lines.peek(2 + height))) {
        const bool is_header = underlines_header(lines.peek(3 + height)) && is_body_row(lines.peek(4 + height));
        if (is_header && (height + 1 >= width || lines.peek(2 + height).after_gap)) break;
        ++height;
    }
    return height;
}

bool has_empty_cell(const Line& line) { return std::ranges::count(markdown_cells(line), "") != 0; }

}  // namespace

/// A table that writes every blank out, under no header that could pass for a row, is a block.
bool is_markdown(Source& source) {
    Lines& lines = source.lines;
    const Line& header = lines.peek();
    if (std::ranges::count(header.text, '|') + 1 < std::ptrdiff_t{shortest_row} || header.filler != 0) return false;
    const std::size_t width = markdown_cells(header).size();
    if (width < shortest_row || !underlines_header(lines.peek(1)) || markdown_cells(lines.peek(1)).size() != width)
        return false;
    const std::size_t height = body_height(lines, width);
    if (source.asks_for(Form::markdown)) return height != 0;
    for (std::size_t row = 2; row < 2 + height; ++row) {
        if (has_empty_cell(lines.peek(row)) || lines.peek(row).text.find("**") != std::string::npos) return true;
    }
    const bool has_rule_under_each_row =
        height >= 4 && underlines_header(lines.peek(3)) && underlines_header(lines.peek(5));
    if (height < 3 || has_rule_under_each_row) return false;
    const bool has_corner = has_empty_cell(header) || markdown_cells(header).front().size() > 2;
    return has_corner ? height != width
                      : header.is(Line::Kind::row) && height == width && !underlines_header(lines.peek(2 + height));
}

void read_markdown(Source& source) {
    const std::size_t width = markdown_cells(source.lines.peek()).size();
    const std::size_t height = body_height(source.lines, width);
    const std::vector<Line> lines = source.lines.take(2 + height);
    // With one row fewer than columns, either the header is a row or the first column is labels.
    const bool is_short = height + 1 == width;
    const bool has_row_labels = is_short && (source.settings.shape ? shape_for(height, 0, source.settings).has_value()
                                                                   : whole_root(height) != 0);
    const std::size_t side = has_row_labels ? width - 1 : width;

    std::vector<Mark> marks;
    std::vector<std::size_t> numbers;
    std::string pattern;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (at == 1 || (at == 0 && (!is_short || has_row_labels))) {
            pattern.append(trim(lines[at].body())) += '\n';
            continue;
        }
        const Words cells = markdown_cells(lines[at]);
        if (cells.size() != width) throw width_fault(lines[at].number, cells.size(), width);
        if (has_row_labels) pattern.append("| ").append(cells.front()) += ' ';
        for (const std::string_view cell : std::span(cells).last(side)) {
            marks.push_back(cell.empty() ? no_mark : mark_of(cell));
            pattern += {'|', ' ', '\0', ' '};
        }
        pattern += "|\n";
        numbers.push_back(lines[at].number);
    }
    if (numbers.size() != side) throw height_fault(lines.front().number, height, side);
    const std::optional<Shape> shape = shape_for(side, 0, source.settings);
    if (!shape) throw side_fault(lines.front().number, side, source.settings);
    Puzzle puzzle = decode({*shape, marks, true, numbers}, source.settings);
    use_pattern(puzzle, std::move(pattern));
    source.add(std::move(puzzle));
}

}  // namespace dlx::sudoku::text
