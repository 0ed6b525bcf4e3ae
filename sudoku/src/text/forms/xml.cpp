// Lines of XML, such as OpenSudoku's, in which each `data` attribute is a puzzle.

#include <algorithm>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

Words data_attributes(std::string_view text) {
    Words values;
    for (std::size_t at = 0; (at = text.find("data=", at + 1)) != std::string_view::npos;) {
        const std::string_view rest = text.substr(at + 5);
        if (!is_space(text[at - 1]) || !(rest.starts_with('"') || rest.starts_with('\''))) continue;
        values.push_back(rest.substr(1, rest.find(rest.front(), 1) - 1));
    }
    return values;
}

/// In other vocabularies, an element's puzzle is its first word that is too long for a date or has a grid's size.
Words other_puzzles(std::string_view text) {
    Words values;
    for (const std::string_view element : split(text, "<")) {
        const Words words = split(element, "> \t\"'=/&:;,");
        const auto puzzle = std::ranges::find_if(words, [](std::string_view word) {
            return looks_like_puzzle(word) && (word.size() >= 64 || whole_root(word.size()) != 0);
        });
        if (puzzle != words.end() && (values.empty() || !names_solution(words.front()))) values.push_back(*puzzle);
    }
    return values;
}

/// Takes the current line without its comments, and with those that one of them runs into.
std::string take_uncommented(Lines& lines) {
    const std::size_t number = lines.peek().number;
    std::string kept;
    std::string rest = lines.take().text;
    std::size_t at = 0;
    for (std::size_t start = 0; (start = rest.find("<!--", at)) != std::string::npos; at += 3) {
        kept.append(rest, at, start - at);
        for (; (at = rest.find("-->", start)) == std::string::npos; start = 0) {
            if (lines.peek().is(Line::Kind::end)) throw ReadError(number, "this comment is never closed");
            rest = lines.take().text;
        }
    }
    return kept.append(rest, at);
}

}  // namespace

/// Cells between tags, as in a page's table, are left to the other forms.
bool is_xml(Source& source) {
    const Line& line = source.lines.peek();
    const std::string_view text = trim(line.text);
    const Words data = data_attributes(text);
    if (source.asks_for(Form::xml) && !data.empty()) return true;
    const bool has_tag =
        text.size() > 1 && text[0] == '<' && (is_letter(text[1]) || text[1] == '?' || text[1] == '/' || text[1] == '!');
    return has_tag &&
           (!data.empty() || !other_puzzles(text).empty() || line.marks.size() < 64 || !line.is(Line::Kind::puzzle));
}

void read_xml(Source& source) {
    const std::size_t number = source.lines.peek().number;
    const std::string text = take_uncommented(source.lines);
    Words values = data_attributes(text);
    if (values.empty()) values = other_puzzles(text);
    for (const std::string_view value : values) {
        source.try_add([&] { return parse_embedded(value, number, source.settings); });
    }
}

}  // namespace dlx::sudoku::text
