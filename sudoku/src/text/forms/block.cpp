// A grid with a line for each row, among borders, gaps, headings and the next grid.

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "common/ignorable.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// How many borders and vacant lines in a row may lie within a grid.
constexpr std::size_t longest_break = 4;

struct Row {
    /// From the current line.
    std::size_t distance;
    const Line* line;
    bool after_gap;
};

/// The width of the first row, unless the two right under it agree on another.
std::size_t likely_side(const Text& text) {
    const auto width = [&](std::size_t distance) {
        const Line& line = text[distance];
        return line.is(Line::Kind::row) && line.filler == 0 && !line.after_gap ? line.marks.size() : 0;
    };
    return width(1) != 0 && width(1) == width(2) ? width(1) : text[0].marks.size();
}

/// A line of nothing but one sign is an empty row if rows that are written like it use that sign, or are all empty.
bool is_empty_row(const Text& text, const Line& doubtful, std::size_t side) {
    if (doubtful.marks.size() != side) return false;
    const char filler = doubtful.filler;
    for (std::size_t distance = 0, empty_rows = 0; distance < 2 * side; ++distance) {
        const Line& line = text[distance];
        if (line.is(Line::Kind::border)) continue;
        if (!line.is(Line::Kind::row) || line.marks.size() != side) break;
        if (line.spaced != doubtful.spaced || line.box_width != doubtful.box_width) continue;
        if (line.filler == 0 && std::ranges::count(line.marks, filler) != 0) return true;
        if (line.filler == filler && ++empty_rows == side) return true;
    }
    return false;
}

/// Whether the rows are as wide as they are many, with their gaps in the same places from either end.
bool is_whole_grid(const std::vector<Row>& rows, std::size_t side) {
    if (rows.size() != side) return false;
    for (std::size_t row = 0; row < side; ++row) {
        if (rows[row].line->marks.size() != side || rows[row].after_gap != rows[(side - row) % side].after_gap)
            return false;
    }
    return true;
}

/// The rows of this grid, and as many of the next as show whether the two run into each other.
std::vector<Row> rows_ahead(const Text& text, std::size_t side) {
    std::vector<Row> rows;
    bool after_gap = false;
    for (std::size_t distance = 0, breaks = 0; rows.size() < 2 * side && breaks <= longest_break; ++distance) {
        // Whoever has sent a whole grid may be waiting for its answer.
        if (is_whole_grid(rows, side) && text.is_silent(distance)) break;
        const Line& line = text[distance];
        after_gap |= line.after_gap || line.is(Line::Kind::vacant);
        const bool fits = line.marks.size() == side;
        if (line.is(Line::Kind::border) || line.is(Line::Kind::vacant) ||
            (line.filler != 0 && !is_empty_row(text, line, side))) {
            ++breaks;
            continue;
        }
        if (!line.is(Line::Kind::row)) break;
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

Shape checked_shape(const std::vector<Row>& rows, std::size_t side, const ReadSettings& settings) {
    const Line& first = *rows.front().line;
    if (rows.size() == 1 && side > 1) {
        throw ReadError(first.number, "a lone line of " + std::to_string(first.marks.size()) +
                                          " cells is neither a whole puzzle nor part of a grid");
    }
    for (const Row& row : rows) {
        if (row.line->marks.size() != side) throw width_fault(row.line->number, row.line->marks.size(), side);
    }
    if (rows.size() != side) throw height_fault(first.number, rows.size(), side);
    const std::optional<Shape> shape = shape_for(side, first.box_width, settings);
    if (!shape) throw side_fault(first.number, side, settings);
    return *shape;
}

/// The line with its cells, if it is a row, taken out.
std::string pattern_of(const Line& line, bool is_row) {
    if (line.is(Line::Kind::vacant)) return "";
    std::string pattern(line.body().substr(0, line.body().find_last_not_of(" \t") + 1));
    std::ranges::replace(pattern, '\t', ' ');
    if (is_row) std::ranges::replace_if(pattern, std::not_fn(is_separator), '\0');
    return pattern + '\n';
}

/// Bars that differ from row to row outline a jigsaw, and not boxes with a slip in them.
bool has_crooked_walls(const std::vector<Row>& rows) {
    std::set<std::vector<std::size_t>> walls;
    for (const Row& row : rows) {
        std::vector<std::size_t> widths;
        for (const std::string_view run : split(row.line->body(), "|")) {
            const Words words = words_of(run);
            if (!words.empty()) widths.push_back(row.line->spaced ? words.size() : words.front().size());
        }
        walls.insert(widths);
    }
    return walls.size() > 2;
}

Puzzle parse_block(const Text& text, const std::vector<Row>& rows, std::size_t side) {
    const Shape shape = checked_shape(rows, side, text.settings);
    const Line& first = text[0];
    std::vector<Mark> marks;
    std::vector<std::size_t> numbers;
    std::string pattern;
    std::size_t distance = 0;
    for (const Row& row : rows) {
        marks.insert(marks.end(), row.line->marks.begin(), row.line->marks.end());
        numbers.push_back(row.line->number);
        for (; distance <= row.distance && side <= max_compact_side; ++distance)
            pattern += pattern_of(text[distance], distance == row.distance);
    }
    Puzzle puzzle = decode({shape, marks, first.spaced, numbers}, text.settings);
    // The answer keeps a frame that has both a top and a bottom, which may be the top of the next grid too.
    if (!pattern.empty() && text.above().is(Line::Kind::border) && text[distance].is(Line::Kind::border))
        pattern = pattern_of(text.above(), false) + pattern + pattern_of(text[distance], false);
    if (use_pattern(puzzle, std::move(pattern))) return puzzle;
    const bool has_bars = first.spaced && first.box_width != 0;
    puzzle.layout.style = has_bars ? Layout::Style::pretty : Layout::Style::numbers;
    if (!has_bars && (first.delimiter == ',' || first.delimiter == ';')) puzzle.layout.separator = first.delimiter;
    return puzzle;
}

/// The rest of a grid that is too wide would be as many errors again.
std::vector<Part> take_too_wide(Source& source) {
    const ReadError error = side_fault(source.lines.number(), source.lines.peek().marks.size(), source.settings);
    while (source.lines.peek().marks.size() > max_side) source.lines.skip();
    return damaged(1, error).parts;
}

/// As in `9 9` above nine rows.
bool states_size(const Text& text) {
    const Words words = words_of(text[0].body());
    return words.size() == 2 && words[0] == words[1] && text[1].is(Line::Kind::row) &&
           text[1].marks.size() >= shortest_row && words[0] == std::to_string(text[1].marks.size());
}

}  // namespace

Reading read_block(const Text& text) {
    if (!text[0].is(Line::Kind::row) || line_or_block(text) == Form::line) return {};
    if (text[0].marks.size() > max_side) return {Reading::Fit::damaged, 1, {}, take_too_wide};
    if (states_size(text)) {
        Reading reading = read_block(text.from(1));
        ++reading.height;
        return reading.take == nullptr ? reading : Reading();
    }
    const std::size_t side = std::min<std::size_t>(likely_side(text), max_side);
    std::vector<Row> rows = rows_ahead(text, side);
    if (rows.empty() || rows.front().distance != 0) return {};
    const bool is_odd_one = rows.size() == 1 || (rows.size() > side && text[0].marks.size() != side);
    const bool is_worded = words_of(text[0].body()).size() == 1 || text[0].marks.front() == bad_mark;
    const bool could_be_heading = ignorable::is_sudoku_heading(trim(text[0].body())) ||
                                  (is_worded && std::ranges::count(text[0].marks, 'x') == 1);
    if (is_odd_one && could_be_heading && text[0].marks.size() < 9) return {};
    rows.resize(height_of(rows, side));
    Reading reading = attempt(rows.back().distance + 1, [&] { return parse_block(text, rows, side); });
    if (reading.fit == Reading::Fit::yes && !text.settings.shape && side <= max_compact_side && has_crooked_walls(rows))
        reading.parts.front().statements = {{text[0].number, "", {"the crooked walls", "jigsaw"}}};
    return reading;
}

}  // namespace dlx::sudoku::text
