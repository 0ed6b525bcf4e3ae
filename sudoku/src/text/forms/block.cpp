// A grid with a line for each row.

#include <algorithm>
#include <functional>
#include <utility>

#include "text/block_rows.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

Shape checked_shape(std::span<const Line> lines, const BlockRows& block, const ReadSettings& settings) {
    const Line& first = lines.front();
    if (block.side > max_side) throw side_fault(first.number, block.side, settings);
    if (block.distances.size() == 1 && block.side > 1) {
        throw ReadError(first.number, "a lone line of " + std::to_string(first.marks.size()) +
                                          " cells is neither a whole puzzle nor part of a grid");
    }
    for (const std::size_t distance : block.distances) {
        const Line& row = lines[distance];
        if (row.marks.size() != block.side) throw width_fault(row.number, row.marks.size(), block.side);
    }
    if (block.distances.size() != block.side) throw height_fault(first.number, block.distances.size(), block.side);
    const std::optional<Shape> shape = shape_for(block.side, first.box_width, settings);
    if (!shape) throw side_fault(first.number, block.side, settings);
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

Puzzle parse_block(std::span<const Line> lines, const BlockRows& block, const ReadSettings& settings) {
    const Shape shape = checked_shape(lines, block, settings);
    std::vector<Mark> marks;
    std::vector<std::size_t> numbers;
    marks.reserve(shape.cell_count());
    for (const std::size_t distance : block.distances) {
        marks.insert(marks.end(), lines[distance].marks.begin(), lines[distance].marks.end());
        numbers.push_back(lines[distance].number);
    }
    const Line& first = lines.front();
    Puzzle puzzle = decode({shape, marks, first.spaced, numbers}, settings);

    std::string pattern;
    for (std::size_t distance = 0; distance < lines.size() && shape.side() <= max_compact_side; ++distance) {
        pattern += pattern_of(lines[distance], std::ranges::binary_search(block.distances, distance));
    }
    if (use_pattern(puzzle, std::move(pattern))) return puzzle;
    const bool has_bars = first.spaced && first.box_width != 0;
    puzzle.layout.style = has_bars ? Layout::Style::pretty : Layout::Style::numbers;
    if (!has_bars && (first.delimiter == ',' || first.delimiter == ';')) puzzle.layout.separator = first.delimiter;
    return puzzle;
}

}  // namespace

bool is_block(Source& source) {
    return source.lines.peek().is(Line::Kind::row) && !find_block_rows(source.lines).distances.empty();
}

void read_block(Source& source) { source.add(take_block(source)); }

Puzzle take_block(Source& source) {
    Lines& lines = source.lines;
    const Line* const above = source.above();
    const BlockRows block = find_block_rows(lines);
    const std::vector<Line> taken = lines.take(block.distances.empty() ? 1 : block.distances.back() + 1);
    // The rest of a grid that is too wide would be as many errors again.
    while (block.side > max_side && lines.peek().marks.size() > max_side) lines.skip();
    Puzzle puzzle = parse_block(taken, block, source.settings);

    // The answer keeps a frame that has both a top and a bottom, which may be the top of the next grid too.
    if (above == nullptr || !above->is(Line::Kind::rule) || !lines.peek().is(Line::Kind::rule)) return puzzle;
    std::string& pattern = puzzle.layout.pattern;
    if (!pattern.empty()) pattern = pattern_of(*above, false) + pattern + pattern_of(lines.peek(), false);
    source.passed = lines.take();
    return puzzle;
}

}  // namespace dlx::sudoku::text
