#include "text/block_rows.hpp"

#include <algorithm>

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
        return line.is(Line::Kind::row) && line.filler == 0 && !line.after_gap ? line.marks.size() : 0;
    };
    return width(1) != 0 && width(1) == width(2) ? width(1) : lines.peek().marks.size();
}

/// A line of nothing but one sign is an empty row if rows that are written like it use that sign, or are all empty.
bool is_empty_row(Lines& lines, const Line& doubtful, std::size_t side) {
    if (doubtful.marks.size() != side) return false;
    const char filler = doubtful.filler;
    for (std::size_t distance = 0, empty_rows = 0; distance < 2 * side; ++distance) {
        const Line& line = lines.peek(distance);
        if (line.is(Line::Kind::rule)) continue;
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
std::vector<Row> rows_ahead(Lines& lines, std::size_t side) {
    std::vector<Row> rows;
    bool after_gap = false;
    for (std::size_t distance = 0, breaks = 0; rows.size() < 2 * side && breaks <= longest_break; ++distance) {
        // Whoever has sent a whole grid may be waiting for its answer.
        if (is_whole_grid(rows, side) && lines.is_silent(distance)) break;
        const Line& line = lines.peek(distance);
        after_gap |= line.after_gap || line.is(Line::Kind::vacant);
        const bool fits = line.marks.size() == side;
        if (line.is(Line::Kind::rule) || line.is(Line::Kind::vacant) ||
            (line.filler != 0 && !is_empty_row(lines, line, side))) {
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

/// Whether the first row is a title made of figures, such as 2024 or 16x16.
bool is_title(const std::vector<Row>& rows, std::size_t side) {
    const Line& first = *rows.front().line;
    if (rows.size() == side + 1) return first.marks.size() != side;
    return rows.size() == 1 && first.marks.size() < 9 && words_of(first.text).size() == 1 &&
           std::ranges::all_of(first.marks, [](Mark mark) { return is_figure(mark) || mark == 'x'; });
}

}  // namespace

BlockRows find_block_rows(Lines& lines) {
    BlockRows block{likely_side(lines)};
    if (block.side > max_side) return {block.side, {0}};
    std::vector<Row> rows = rows_ahead(lines, block.side);
    if (rows.empty() || rows.front().distance != 0 || is_title(rows, block.side)) return block;
    rows.resize(height_of(rows, block.side));
    for (const Row& row : rows) block.distances.push_back(row.distance);
    return block;
}

}  // namespace dlx::sudoku::text
