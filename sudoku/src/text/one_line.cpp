// Puzzles that take one line each, alone or in a table.

#include <algorithm>
#include <array>
#include <cstdlib>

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

bool is_named(std::string_view field, std::initializer_list<std::string_view> names) {
    if (field.ends_with('s') || field.ends_with('S')) field.remove_suffix(1);
    const auto same = [](char written, char wanted) { return (written | 0x20) == wanted; };
    return std::ranges::any_of(names, [&](std::string_view name) { return std::ranges::equal(field, name, same); });
}

}  // namespace

bool read_classic(std::string_view text, std::size_t line, const ReadSettings& settings, Puzzle& puzzle) {
    if (text.size() < classic_cells || (text.size() > classic_cells && !is_separator(text[classic_cells])) ||
        settings.zero == ReadSettings::Zero::digit || settings.shape.value_or(Shape()) != Shape()) {
        return false;
    }
    reset(puzzle, Shape(), line);
    const std::span<Digit> cells = puzzle.grid.cells();
    std::uint8_t all = 0;
    for (std::size_t cell = 0; cell < classic_cells; ++cell) {
        const std::uint8_t digit = classic_digits[static_cast<unsigned char>(text[cell])];
        cells[cell] = digit & ~not_classic;
        all |= digit;
    }
    if ((all & not_classic) != 0) return false;
    if (text.size() > classic_cells) puzzle.remark = text.substr(classic_cells);
    return true;
}

void read_line(const Line& line, const ReadSettings& settings, Puzzle& puzzle) {
    const std::optional<Shape> shape = shape_for(whole_root(line.marks.size()), 0, settings);
    if (!shape) {
        const std::string wanted = settings.shape ? std::to_string(settings.shape->cell_count()) : "81, 16, 256";
        throw ParseError(line.number, "the puzzle has " + std::to_string(line.marks.size()) + " cells, not " + wanted +
                                          (settings.shape ? "" : " or those of another size"));
    }
    decode({*shape, line.marks, line.spaced, {&line.number, 1}}, settings, puzzle);
    puzzle.layout.style = Layout::Style::line;
    if (!line.spaced) puzzle.remark = line.text.substr(line.remark_start);
}

bool is_whole_puzzle(Lines& lines, const ReadSettings& settings) {
    const Line& first = lines.peek();
    if (first.filler != 0) return false;
    if (settings.form != ReadSettings::Form::any) return settings.form == ReadSettings::Form::line;
    const std::size_t width = first.marks.size();
    const std::size_t root = whole_root(width);
    if (!shape_for(root, 0, settings)) return false;
    if (settings.shape) return true;

    constexpr int majority = 3;
    int votes = 0;
    std::size_t count = 0;
    for (; count < width && std::abs(votes) < majority; ++count) {
        const Line& line = lines.peek(count);
        if (line.kind == Line::Kind::rule && first.box_width != 0) return false;
        if (line.kind != Line::Kind::row || line.marks.size() != width) break;
        votes += vote_for_row(line, root);
    }
    if (votes != 0 || count < width) return votes <= 0;
    if (first.spaced || first.box_width != 0) return false;
    const std::size_t number = first.number;
    lines.skip(count);
    throw ParseError(number,
                     "these 16 lines could be 4x4 puzzles or the rows of a 16x16 one; "
                     "say which with --format line or --format block");
}

std::optional<Table> Table::headed_by(std::string_view text) {
    Table table;
    table.delimiter_ = delimiter_of(text);
    if (table.delimiter_ == 0) return std::nullopt;
    std::vector<std::string_view> names;
    split_fields(text, table.delimiter_, names);
    const auto column = [&](std::initializer_list<std::string_view> wanted) -> std::optional<std::size_t> {
        const auto found = std::ranges::find_if(names, [&](std::string_view name) { return is_named(name, wanted); });
        return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
    };
    auto puzzles = column({"puzzle", "quiz", "quizze", "question", "problem"});
    if (!puzzles) puzzles = column({"sudoku", "grid", "board"});
    if (!puzzles) return std::nullopt;
    table.puzzle_column_ = *puzzles;
    table.solution_column_ = column({"solution", "answer", "solved"});
    table.is_certain_ = table.solution_column_.has_value();
    return table;
}

bool Table::read(Lines& lines, const ReadSettings& settings, Puzzle& puzzle) {
    const std::string_view text = lines.text().value_or("");
    const std::size_t number = lines.number();
    split_fields(text, delimiter_, fields_);
    const auto field = [&](std::size_t column) { return column < fields_.size() ? fields_[column] : ""; };
    const std::string_view written = field(puzzle_column_);

    if (!read_classic(written, number, settings, puzzle)) {
        Line line = classify(written);
        const bool is_puzzle = line.kind == Line::Kind::puzzle ||
                               (line.kind == Line::Kind::row && line.marks.size() >= shortest_row * shortest_row);
        const bool is_row = fields_.size() > 1 && !words_of(text).empty() && !headed_by(text);
        if (!is_puzzle && !(is_certain_ && is_row)) return false;
        line.number = number;
        try {
            if (!is_puzzle)
                throw ParseError(number, "field " + std::to_string(puzzle_column_ + 1) + " holds no puzzle");
            read_line(line, settings, puzzle);
        } catch (const ParseError&) {
            lines.skip();
            throw;
        }
    }
    is_certain_ = true;
    if (solution_column_) puzzle.solution = field(*solution_column_);
    lines.skip();
    return true;
}

}  // namespace dlx::sudoku::text
