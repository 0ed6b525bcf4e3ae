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

/// Whether the current line is a whole puzzle or a row, or `any` if it and those under it could be either.
Form line_or_block(Source& source) {
    const Line& first = source.lines.peek();
    if (first.is(Line::Kind::puzzle)) return Form::line;
    if (!first.is(Line::Kind::row) || first.filler != 0) return Form::block;
    if (source.asks_for(Form::line) || source.asks_for(Form::block)) return source.settings.form;
    const std::size_t width = first.marks.size();
    const std::size_t root = whole_root(width);
    if (!shape_for(root, 0, source.settings)) return Form::block;
    if (source.settings.shape) return Form::line;

    constexpr int majority = 3;
    int votes = 0;
    std::size_t count = 0;
    for (; count < width && std::abs(votes) < majority; ++count) {
        const Line& line = source.lines.peek(count);
        if (line.is(Line::Kind::rule) && first.box_width != 0) return Form::block;
        if (!line.is(Line::Kind::row) || line.marks.size() != width) break;
        votes += vote_for_row(line, root);
    }
    if (votes != 0 || count < width) return votes <= 0 ? Form::line : Form::block;
    return first.spaced || first.box_width != 0 ? Form::block : Form::any;
}

Puzzle parse_line(const Line& line, const ReadSettings& settings) {
    const std::optional<Shape> shape = shape_for(whole_root(line.marks.size()), 0, settings);
    if (!shape) {
        const std::string wanted =
            settings.shape ? std::to_string(settings.shape->cell_count()) : "81, 16, 256 or those of another size";
        throw ReadError(line.number, "the puzzle has " + std::to_string(line.marks.size()) + " cells, not " + wanted);
    }
    Puzzle puzzle = decode({*shape, line.marks, line.spaced, {&line.number, 1}}, settings);
    puzzle.layout.style = Layout::Style::line;
    if (!line.spaced) puzzle.remark = line.text.substr(line.remark_start);
    return puzzle;
}

}  // namespace

bool is_one_line(Source& source) { return line_or_block(source) != Form::block; }

void read_one_line(Source& source) {
    if (line_or_block(source) == Form::any) {
        const std::vector<Line> lines = source.lines.take(source.lines.peek().marks.size());
        throw ReadError(lines.front().number, "these 16 lines could be 4x4 puzzles or the rows of a 16x16 one",
                        ReadError::Kind::ambiguous_form);
    }
    source.add(parse_line(source.lines.take(), source.settings));
}

Puzzle parse_embedded(std::string_view text, std::size_t line, const ReadSettings& settings) {
    if (Puzzle puzzle; read_classic(text, line, settings, puzzle)) return puzzle;
    Line alone = classify(text);
    alone.number = line;
    if (!alone.is(Line::Kind::puzzle) && !alone.is(Line::Kind::row))
        throw ReadError(line, quote(text) + " is not a puzzle");
    return are_pencil_marks(alone, settings) ? parse_pencil_marks(alone, settings) : parse_line(alone, settings);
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
    return (all & not_classic) == 0;
}

}  // namespace dlx::sudoku::text
