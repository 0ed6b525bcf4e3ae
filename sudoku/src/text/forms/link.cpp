// A link in which the puzzle is one parameter among others.

#include <algorithm>
#include <cstdint>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// Keys and tokens may look like puzzles too, so the usual size comes first, and then the longest.
std::size_t rank_of(std::string_view value) { return value.size() == 81 ? SIZE_MAX : value.size(); }

/// The value that looks most like a puzzle, unless it is called a solution and there is another.
std::string_view puzzle_in_link(const Line& line) {
    const Words words = split(line.text, " \t\"'<>()[]");
    const auto link = std::ranges::find_if(words, [](std::string_view word) {
        const std::size_t query = word.find('?');
        return word.find("://") != std::string_view::npos || word.starts_with("www.") ||
               (query != std::string_view::npos && query + 1 < word.size() && is_letter(word[query + 1]) &&
                word.find('=', query) != std::string_view::npos);
    });
    if (link == words.end()) return {};
    // Beside a puzzle, a link only says where that came from.
    if (line.is(Line::Kind::puzzle) &&
        (line.remark_start <= static_cast<std::size_t>(link->data() - line.text.data()) ||
         line.remark_start - line.marks.size() >=
             static_cast<std::size_t>(link->data() + link->size() - line.text.data())))
        return {};

    std::string_view best;
    std::string_view solution;
    for (const std::string_view parameter : split(*link, "?&#/;:,")) {
        const std::size_t start = parameter.find('=') + 1;
        const std::string_view value = parameter.substr(start);
        std::string_view& kept = start > 1 && names_solution(parameter.substr(0, start - 1)) ? solution : best;
        if (looks_like_puzzle(value) && rank_of(value) > rank_of(kept)) kept = value;
    }
    return 2 * best.size() > solution.size() ? best : solution;
}

}  // namespace

/// A piece of a puzzle whose blanks are question marks is left to the reader of lines.
bool is_link(Source& source) {
    const Line& line = source.lines.peek();
    if (line.text.find_first_of("/?") == std::string::npos) return false;
    return !puzzle_in_link(line).empty() && (source.asks_for(Form::link) || std::ranges::count(line.text, '?') < 4);
}

void read_link(Source& source) {
    const Line line = source.lines.take();
    source.add(parse_embedded(puzzle_in_link(line), line.number, source.settings));
}

}  // namespace dlx::sudoku::text
