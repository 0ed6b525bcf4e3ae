// Records that are errors. Each keeps its place, so that the later answers do not move up by one.

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// What solvers print in place of a grid.
constexpr std::array<std::string_view, 5> stand_ins{"none", "unknown", "error", "Puzzle is not possible.",
                                                    "Puzzle has no solution."};

/// How many lines nine rows take whose blanks are some strange sign, or 0.
std::size_t strange_height(const Text& text) {
    const auto starts_cell = [](char byte) { return (byte & 0xC0) != 0x80 && !is_separator(byte); };
    const auto is_telling = [](char byte) { return is_figure(byte) || (byte & 0x80) != 0; };
    std::size_t height = 0;
    for (int rows = 0; rows < 9; ++height) {
        const Line& line = text[height];
        if (line.is(Line::Kind::title) && std::ranges::count_if(line.body(), starts_cell) == 9 &&
            std::ranges::any_of(line.body(), is_telling)) {
            ++rows;
        } else if (rows == 0 || height > 27 || !line.is_drawn()) {
            return 0;
        }
    }
    return height;
}

std::vector<Part> take_unreadable(Source& source) {
    const Line line = source.lines.peek();
    if (line.is(Line::Kind::binary)) source.lines.close();
    while (source.lines.text() && source.lines.number() == line.number) source.lines.skip();
    return damaged(1, unreadable_fault(line)).parts;
}

}  // namespace

Reading read_unreadable(const Text& text) {
    const Line& line = text[0];
    if (line.is(Line::Kind::binary)) return {Reading::Fit::yes, SIZE_MAX, {}, take_unreadable};
    if (line.is(Line::Kind::overlong)) return {Reading::Fit::damaged, 1, {}, take_unreadable};
    // Under a title, -1 is the unused number of Lloyd and Amos's header. A comma ends each field of qqwing's CSV.
    const std::string_view word = trim(line.text);
    if (word == "-1"
            ? text.above().is(Line::Kind::end)
            : std::ranges::count(stand_ins, word.starts_with("Puzzle") ? word.substr(0, word.find(',')) : word) != 0)
        return damaged(1, {line.number, quote(word) + " stands in place of a grid", ReadError::Kind::no_grid});
    const std::size_t height = strange_height(text);
    return height == 0 ? Reading()
                       : damaged(height, {line.number, quote(word) + " looks like cells, but is in no known form"});
}

Reading read_foreign(const Text& text) {
    const std::string_view line = trim(text[0].text);
    const std::size_t colon = line.find_first_not_of("0123456789xjk");
    const bool is_solo = colon != std::string_view::npos && colon > 1 && line[colon] == ':' && is_digit(line[0]) &&
                         !is_digits(line.substr(0, colon)) && !line.substr(colon).starts_with(":d:k:") &&
                         line.substr(colon + 1).find_first_of(" .:0") > shortest_row &&
                         line.size() > colon + shortest_row && std::ranges::any_of(line.substr(colon), is_letter);
    if (!is_solo && !line.starts_with("SumoCueV")) return {};
    const std::string program = is_solo ? "Simon Tatham's Solo" : "SumoCue";
    Reading reading = damaged(1, {text[0].number, "this is a puzzle of " + program +
                                                      ", whose form is not read; write its grid and rules instead"});
    reading.fit = Reading::Fit::yes;
    return reading;
}

}  // namespace dlx::sudoku::text
