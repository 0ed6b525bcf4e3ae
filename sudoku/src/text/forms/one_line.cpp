// A puzzle on one line, with anything before or after it.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t classic_cells = 81;

constexpr std::uint8_t not_classic = 0x80;
constexpr std::array<std::uint8_t, 256> classic_digits = [] {
    std::array<std::uint8_t, 256> table{};
    for (int mark = 0; mark < 256; ++mark) {
        table[mark] = is_blank(mark) ? 0 : not_classic;
        if (is_figure(mark)) table[mark] = mark - '0';
    }
    return table;
}();

/// 1 for a digit too high for a puzzle of side `root`; -1 for one repeated as in such a puzzle; or else 0.
int vote_for_row(const Line& line, std::size_t root) {
    std::vector<std::size_t> uses(root + 1);
    for (const Mark mark : line.marks) {
        if (mark == '0' || mark == first_number || is_blank(mark)) continue;
        const std::size_t digit = mark >= first_number ? mark - first_number : mark - '0';
        if (digit > root) return 1;
        ++uses[digit];
    }
    const std::size_t most = std::ranges::max(uses);
    return most > 1 && most <= root ? -1 : 0;
}

/// The givens, which the labels of a jigsaw may follow at once.
Puzzle parse_cells(const Line& line, const ReadSettings& settings) {
    std::span<const Mark> marks = line.marks;
    const std::span<const Mark> labels = marks.last(marks.size() / 2);
    const bool is_jigsaw = marks.size() % 2 == 0 && are_labels(labels);
    if (is_jigsaw) marks = marks.first(labels.size());
    const std::optional<Shape> shape = is_jigsaw && !settings.shape ? Shape::of_side(whole_root(marks.size()))
                                                                    : shape_for(whole_root(marks.size()), 0, settings);
    if (!shape) {
        const std::string wanted =
            settings.shape ? std::to_string(settings.shape->cell_count()) : "81, 16, 256 or those of another size";
        throw ReadError(line.number, "the puzzle has " + std::to_string(marks.size()) + " cells, not " + wanted);
    }
    Puzzle puzzle = decode({*shape, marks, line.spaced, {&line.number, 1}}, settings);
    puzzle.layout.style = Layout::Style::line;
    return is_jigsaw ? puzzle_of(regions_of({labels.begin(), labels.end()}, line.number), puzzle, settings) : puzzle;
}

Puzzle parse_line(const Line& line, const ReadSettings& settings) {
    Puzzle puzzle = are_pencil_marks(line, settings) ? parse_pencil_marks(line, settings) : parse_cells(line, settings);
    if (line.spaced) return puzzle;
    puzzle.remark = line.text.substr(line.remark_start);
    // Before the puzzle, a `#` belongs to its number.
    std::string before = line.text.substr(0, line.puzzle_start);
    std::erase(before, '#');
    Statements statements = read_remark(before, line.number, &puzzle);
    append(statements, read_remark(puzzle.remark, line.number, &puzzle));
    return puzzle_of(statements, std::move(puzzle), settings);
}

/// Whether the cells are a value within a table, a link, JSON or XML, whose other values may have a meaning.
bool is_member(const Text& text) {
    const Line& line = text[0];
    const std::string_view before = std::string_view(line.text).substr(0, line.puzzle_start);
    const std::string_view word = before.substr(before.find_last_of(" \t,") + 1);
    const std::optional<TableHeader>& header = text.source.header;
    return before.find_first_of("{<") != std::string_view::npos || is_link(word) ||
           (header && line.text.find(header->separator) != std::string::npos);
}

bool is_classic_sign(char sign) { return classic_digits[static_cast<unsigned char>(sign)] != not_classic; }

bool says_nothing(const Puzzle& puzzle) try {
    return read_remark(puzzle.remark, puzzle.line, &puzzle).empty();
} catch (const ReadError&) {
    return false;
}

}  // namespace

Form line_or_block(const Text& text) {
    const Line& first = text[0];
    if (first.is(Line::Kind::puzzle)) return Form::line;
    if (!first.is(Line::Kind::row) || first.filler != 0) return Form::block;
    if (text.asks_for(Form::line) || text.asks_for(Form::block)) return text.settings.form;
    const std::size_t width = first.marks.size();
    const std::size_t root = whole_root(width);
    if (width == 2 * shortest_puzzle && are_labels(std::span(first.marks).last(shortest_puzzle))) return Form::line;
    if (!shape_for(root, 0, text.settings)) return Form::block;
    if (text.settings.shape) return Form::line;

    constexpr int majority = 3;
    int votes = 0;
    std::size_t count = 0;
    for (; count < width && std::abs(votes) < majority; ++count) {
        const Line& line = text[count];
        if (line.is(Line::Kind::border) && first.box_width != 0) return Form::block;
        if (!line.is(Line::Kind::row) || line.marks.size() != width) break;
        votes += vote_for_row(line, root);
    }
    if (votes != 0 || count < width) return votes <= 0 ? Form::line : Form::block;
    return first.spaced || first.box_width != 0 ? Form::block : Form::any;
}

Reading read_one_line(const Text& text) {
    const Form form = line_or_block(text);
    if (form == Form::block || is_member(text) || is_hodoku(text[0]) || are_packed_triples(text[0], text.settings))
        return {};
    Reading reading = attempt(1, [&] { return parse_line(text[0], text.settings); });
    for (; form == Form::any && reading.height < text[0].marks.size(); ++reading.height)
        reading.parts.push_back(part_of([&] { return parse_line(text[reading.height], text.settings); }));
    return reading;
}

Puzzle parse_embedded(std::string_view text, std::size_t line, const ReadSettings& settings) {
    if (Puzzle puzzle; read_classic(text, line, settings, puzzle)) return puzzle;
    if (starts_as_iss(text)) return puzzle_of(iss_statements(text, line), {}, settings);
    Line alone = classify(text);
    alone.number = line;
    if (!alone.is(Line::Kind::puzzle) && !alone.is(Line::Kind::row))
        throw ReadError(line, quote(text) + " is not a puzzle");
    return parse_line(alone, settings);
}

bool starts_classic(std::string_view text) {
    if (text.size() < classic_cells || !std::ranges::all_of(text.substr(0, shortest_puzzle), is_classic_sign))
        return false;
    const std::string_view cells = text.substr(0, classic_cells);
    return cells.find('.') != std::string_view::npos || !are_labels(std::span(cells));
}

bool read_classic(std::string_view text, std::size_t line, const ReadSettings& settings, Puzzle& puzzle) {
    if (text.size() < classic_cells || (text.size() > classic_cells && !is_separator(text[classic_cells])) ||
        settings.zero == ReadSettings::Zero::digit || settings.shape.value_or(Shape()) != Shape()) {
        return false;
    }
    if (puzzle.grid.shape() != Shape() || puzzle.grid.cells().empty()) puzzle.grid = Grid();
    const std::span<Digit> cells = puzzle.grid.cells();
    std::uint8_t all = 0;
    for (std::size_t cell = 0; cell < classic_cells; ++cell) {
        const std::uint8_t digit = classic_digits[static_cast<unsigned char>(text[cell])];
        cells[cell] = digit & ~not_classic;
        all |= digit;
    }
    puzzle.line = line;
    puzzle.layout = {};
    puzzle.remark.clear();
    puzzle.solution.clear();
    puzzle.eliminated.clear();
    puzzle.regions.reset();
    puzzle.rules.clear();
    if (text.size() > classic_cells) puzzle.remark = text.substr(classic_cells);
    return (all & not_classic) == 0 && (puzzle.remark.empty() || says_nothing(puzzle));
}

}  // namespace dlx::sudoku::text
