// Grids with a line for each row.

#include <algorithm>

#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// How many rules and vacant lines in a row may lie within a grid.
constexpr std::size_t longest_break = 4;

struct Row {
    /// From the current line.
    std::size_t distance;
    const Line* line;
    bool after_gap;
};

/// The width of the first row, unless the two right under it agree on another.
std::size_t likely_side(Lines& lines) {
    const auto width = [&](std::size_t distance) {
        const Line& line = lines.peek(distance);
        return line.kind == Line::Kind::row && line.filler == 0 && !line.after_gap ? line.marks.size() : 0;
    };
    return width(1) != 0 && width(1) == width(2) ? width(1) : lines.peek().marks.size();
}

/// A line of nothing but one sign is an empty row if rows that are written like it use that sign, or are all empty.
bool is_empty_row(Lines& lines, const Line& doubtful, std::size_t side) {
    if (doubtful.marks.size() != side) return false;
    const char filler = doubtful.filler;
    for (std::size_t distance = 0, empty_rows = 0; distance < 2 * side; ++distance) {
        const Line& line = lines.peek(distance);
        if (line.kind == Line::Kind::rule) continue;
        if (line.kind != Line::Kind::row || line.marks.size() != side) break;
        if (line.spaced != doubtful.spaced || line.box_width != doubtful.box_width) continue;
        if (line.filler == 0 && std::ranges::count(line.marks, filler) != 0) return true;
        if (line.filler == filler && ++empty_rows == side) return true;
    }
    return false;
}

/// The rows of this grid, and as many of the next as show whether the two run into each other.
std::vector<Row> rows_ahead(Lines& lines, std::size_t side) {
    std::vector<Row> rows;
    bool after_gap = false;
    for (std::size_t distance = 0, breaks = 0; rows.size() < 2 * side && breaks <= longest_break; ++distance) {
        const Line& line = lines.peek(distance);
        after_gap |= line.after_gap || line.kind == Line::Kind::vacant;
        const bool fits = line.marks.size() == side;
        if (line.kind == Line::Kind::rule || line.kind == Line::Kind::vacant ||
            (line.filler != 0 && !is_empty_row(lines, line, side))) {
            ++breaks;
            continue;
        }
        if (line.kind != Line::Kind::row) break;
        if (rows.size() >= side && (after_gap || !fits)) break;
        if (rows.size() == 1 && !fits && (after_gap || line.delimiter != rows.front().line->delimiter)) break;
        rows.push_back({distance, &line, after_gap && !rows.empty()});
        after_gap = false;
        breaks = 0;
    }
    return rows;
}

/// How many of the rows belong together. Too many mean a short grid before a gap, or else a long one.
std::size_t height_of(const std::vector<Row>& rows, std::size_t side) {
    if (rows.size() == 2 * side) return side;
    for (std::size_t row = side - 1; rows.size() > side && row > 0; --row) {
        if (!rows[row].after_gap) continue;
        // Gaps may part the bands of grids that have none between them.
        const std::size_t band = side - row;
        const bool is_banded = rows.size() == side + band && band > 1 && rows[band].after_gap;
        return is_banded ? side : row;
    }
    return rows.size();
}

/// Whether the first row is a title made of figures, such as 2024 or 16x16.
bool is_title(const std::vector<Row>& rows, std::size_t side) {
    const Line& first = *rows.front().line;
    if (rows.size() == side + 1) return first.marks.size() != side;
    return rows.size() == 1 && first.marks.size() < 9 && words_of(first.text).size() == 1 &&
           std::ranges::all_of(first.marks, [](Mark mark) { return is_figure(mark) || mark == 'x'; });
}

Shape checked_shape(const std::vector<Row>& rows, std::size_t side, const ReadSettings& settings) {
    const Line& first = *rows.front().line;
    const std::string width = std::to_string(side);
    if (rows.size() == 1 && side > 1) {
        throw ParseError(first.number, "a lone line of " + std::to_string(first.marks.size()) +
                                           " cells is neither a whole puzzle nor part of a grid");
    }
    for (const Row& row : rows) {
        if (row.line->marks.size() == side) continue;
        throw ParseError(row.line->number,
                         "the row has " + std::to_string(row.line->marks.size()) + " cells, not " + width);
    }
    if (rows.size() != side) {
        throw ParseError(first.number, "the grid has " + std::to_string(rows.size()) + " rows of " + width + " cells");
    }
    const std::optional<Shape> shape = shape_for(side, first.box_width, settings);
    if (!shape) throw ParseError(first.number, side_fault(side, settings));
    return *shape;
}

void add_to_pattern(std::string& pattern, std::string_view text, bool is_row) {
    text = text.substr(0, text.find(" #"));
    for (const char character : text.substr(0, text.find_last_not_of(" \t") + 1)) {
        if (is_row && !is_separator(character)) {
            pattern += '\0';
        } else {
            pattern += character == '\t' ? ' ' : character;
        }
    }
    pattern += '\n';
}

/// The grid's own lines with the cells taken out. Borders are kept if there is one above and one below.
std::string pattern_of(Lines& lines, const std::vector<Row>& rows, std::string_view border) {
    const std::size_t end = rows.back().distance + 1;
    const bool has_borders = !border.empty() && lines.peek(end).kind == Line::Kind::rule;
    std::string pattern;
    if (has_borders) add_to_pattern(pattern, border, false);
    auto row = rows.begin();
    for (std::size_t distance = 0; distance < end + (has_borders ? 1 : 0); ++distance) {
        const bool is_row = row != rows.end() && row->distance == distance;
        const Line& line = lines.peek(distance);
        if (line.kind != Line::Kind::vacant) add_to_pattern(pattern, line.text, is_row);
        if (is_row) ++row;
    }
    return pattern;
}

void decode_block(Lines& lines, const std::vector<Row>& rows, Shape shape, std::string_view border,
                  const ReadSettings& settings, Puzzle& puzzle) {
    const Line& first = *rows.front().line;
    std::vector<Mark> marks;
    std::vector<std::size_t> numbers;
    marks.reserve(shape.cell_count());
    for (const Row& row : rows) {
        marks.insert(marks.end(), row.line->marks.begin(), row.line->marks.end());
        numbers.push_back(row.line->number);
    }
    decode({shape, marks, first.spaced, numbers}, settings, puzzle);

    Layout& layout = puzzle.layout;
    std::string pattern = layout.style == Layout::Style::line ? pattern_of(lines, rows, border) : "";
    // A cell that was written with several characters leaves too many places.
    if (std::ranges::count(pattern, '\0') == std::ssize(marks)) {
        layout.style = Layout::Style::pattern;
        layout.pattern = std::move(pattern);
    } else if (first.spaced && first.box_width != 0) {
        layout.style = Layout::Style::pretty;
    } else {
        layout.style = Layout::Style::numbers;
        if (first.delimiter == ',' || first.delimiter == ';') layout.separator = first.delimiter;
    }
}

}  // namespace

std::string side_fault(std::size_t side, const ReadSettings& settings) {
    const std::string start = "the grid is " + std::to_string(side) + " cells wide";
    if (settings.shape) return start + ", not " + std::to_string(settings.shape->side());
    if (side > max_side) return start + ", and the limit is " + std::to_string(max_side);
    return start + ", which fits no usual boxes; name them with --box";
}

bool read_block(Lines& lines, std::string_view border, const ReadSettings& settings, Puzzle& puzzle) {
    const std::size_t side = likely_side(lines);
    if (side > max_side) {
        const std::size_t number = lines.peek().number;
        while (lines.peek().kind == Line::Kind::row && lines.peek().marks.size() > max_side) lines.skip();
        if (lines.peek().number == number) lines.skip();
        throw ParseError(number, side_fault(side, {}));
    }
    std::vector<Row> rows = rows_ahead(lines, side);
    if (rows.empty() || rows.front().distance != 0 || is_title(rows, side)) return false;
    rows.resize(height_of(rows, side));

    const std::size_t end = rows.back().distance + 1;
    try {
        decode_block(lines, rows, checked_shape(rows, side, settings), border, settings, puzzle);
    } catch (const ParseError&) {
        lines.skip(end);
        throw;
    }
    lines.skip(end);
    return true;
}

}  // namespace dlx::sudoku::text
