// Lines that are errors, though they hold no puzzle. As titles they would move the later answers up by one.

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// What solvers print in place of a grid.
constexpr std::array<std::string_view, 5> stand_ins{"none", "unknown", "error", "Puzzle is not possible.",
                                                    "Puzzle has no solution."};

/// Whether a title is nine characters with a figure among them, as a row is whose blanks are some other sign.
bool is_strange_row(const Line& line) {
    const auto starts_cell = [](char byte) { return (byte & 0xC0) != 0x80 && !is_separator(byte); };
    return line.is(Line::Kind::title) && std::ranges::count_if(line.body(), starts_cell) == 9 &&
           std::ranges::any_of(line.body(), [](char byte) { return is_figure(byte) || (byte & 0x80) != 0; });
}

/// How many lines nine such rows take, or 0.
std::size_t strange_height(Lines& lines) {
    std::size_t height = 0;
    for (int rows = 0; rows < 9; ++height) {
        const Line& line = lines.peek(height);
        if (is_strange_row(line)) {
            ++rows;
        } else if (rows == 0 || height > 27 || !line.is_drawn()) {
            return 0;
        }
    }
    return height;
}

}  // namespace

bool is_unreadable(Source& source) {
    return source.lines.peek().is(Line::Kind::binary) || source.lines.peek().is(Line::Kind::overlong);
}

void read_unreadable(Source& source) { refuse_unreadable(source.lines); }

void refuse_unreadable(Lines& lines) {
    const std::size_t number = lines.peek().number;
    if (lines.peek().is(Line::Kind::overlong)) {
        lines.skip_whole();
        throw ReadError(number, "the line is longer than " + std::to_string(max_line_length) + " bytes");
    }
    if (lines.peek().is(Line::Kind::binary)) {
        lines.close();
        throw ReadError(number, "this is not UTF-8 text; save it as UTF-8 or ASCII");
    }
}

/// Under a title, -1 is the unused number of Lloyd and Amos's header. A comma ends each field of qqwing's CSV.
bool is_stand_in(Source& source) {
    const std::string_view text = trim(source.lines.peek().text);
    if (text == "-1") return source.above() == nullptr;
    return std::ranges::count(stand_ins, text.starts_with("Puzzle") ? text.substr(0, text.find(',')) : text) != 0;
}

void read_stand_in(Source& source) {
    const Line line = source.lines.take();
    throw ReadError(line.number, quote(trim(line.text)) + " stands in place of a grid", ReadError::Kind::no_grid);
}

bool is_garbled(Source& source) {
    const Line& line = source.lines.peek();
    const std::ptrdiff_t figures = std::ranges::count_if(line.body(), is_figure);
    const std::ptrdiff_t cells = figures + std::ranges::count(line.body(), '.');
    const std::ptrdiff_t letters = std::ranges::count_if(line.body(), is_letter);
    return (figures >= 8 && cells >= 64 && cells > 2 * letters) || strange_height(source.lines) != 0;
}

void read_garbled(Source& source) {
    const std::vector<Line> lines = source.lines.take(std::max<std::size_t>(strange_height(source.lines), 1));
    throw ReadError(lines.front().number, quote(lines.front().text) + " looks like cells, but is in no known form");
}

}  // namespace dlx::sudoku::text
