// The text of sigh's Interactive Sudoku Solver: `.Name~argument~argument`, over and over, wrapped anywhere.

#include <algorithm>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// Where the rules of a line end and its remark starts.
std::size_t end_of_rules(std::string_view line) {
    std::size_t end = 0;
    for (std::size_t next = 0; next < line.size(); next = line.find_first_not_of(" \t", end)) {
        const std::string_view word = line.substr(next, line.find_first_of(" \t,;:\"#", next) - next);
        // A word that has lost its dot or tilde is taken in, to be refused. So is what follows a stray comma.
        const bool goes_on = next == 0 || word.starts_with('.') || word.starts_with('_') ||
                             word.find('~') != std::string_view::npos || starts_with_cell(word);
        if (!goes_on && (word.empty() || line[end - 1] != '~' || line[end] == '\t')) break;
        end = next + word.size();
        const std::size_t after = line.find_first_not_of(" ,;", end);
        if (after == std::string_view::npos || word.empty()) break;
        if (starts_with_cell(line.substr(after)) || starts_as_iss(line.substr(after))) end = after;
    }
    return end;
}

/// Whether a line is the rest of a rule that was cut in two.
bool is_wrapped(const Line& line, std::string_view rules) {
    const std::string_view text = trim(line.body());
    if (text.empty() || line.is(Line::Kind::overlong) || starts_as_iss(text)) return false;
    const std::string_view word = text.substr(0, text.find_first_of(" \t:,;"));
    if (word.find('~') != std::string_view::npos) return !is_link(word) && !word.starts_with("~~~");
    if (line.after_empty_line || word != text || typed_statements(text, line.number)) return false;
    const std::string_view last = rules.substr(rules.rfind('.') + 1);
    const std::string_view argument = last.substr(last.rfind('~') + 1);
    if (last.starts_with("Jigsaw")) return !are_labels(std::span(argument));
    if (line.is(Line::Kind::row) || line.is(Line::Kind::puzzle)) return false;
    return std::ranges::any_of(text, is_figure) || (argument == last && !is_known_name(last) && last != "End");
}

}  // namespace

/// A row of a large grid may start with a dot and letters too, but has no tilde and keeps to one case.
bool starts_as_iss(std::string_view text) {
    constexpr std::size_t longest_chance_name = 6;
    const std::size_t dots = text.find_first_not_of('.');
    if (dots == 0 || dots > 2) return false;
    text.remove_prefix(dots);
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_letter));
    const std::string_view rest = text.substr(name.size());
    if (name.empty()) return rest.starts_with('~') && (rest.size() == 1 || is_letter(rest[1]));
    const bool is_capitalised = name.size() > 1 && name[0] < 'a' && name[1] >= 'a' && name[1] != 'x' && name[0] != 'X';
    return rest.starts_with('~') || is_capitalised || (name.size() > longest_chance_name && is_known_name(name));
}

Statements iss_statements(std::string_view text, std::size_t line) {
    Statements statements;
    for (const std::string_view rule : split(text, ".")) {
        if (trim(rule).empty()) continue;
        std::size_t end = std::min(rule.find('~'), rule.size());
        Statement statement{.line = line, .name = std::string(trim(rule.substr(0, end))), .is_iss = true};
        const bool is_given = statement.name.empty() || statement.name == "Given";
        if (is_given) statement.name = "given";
        while (end < rule.size()) {
            const std::size_t start = end + 1;
            end = std::min(rule.find_first_of(is_given ? "~_" : "~", start), rule.size());
            statement.arguments.emplace_back(trim(rule.substr(start, end - start)));
        }
        if (statement.name == "Cage" && !statement.arguments.empty() && statement.arguments[0].empty())
            statement.arguments[0] = "0";
        statements.push_back(std::move(statement));
    }
    return statements;
}

Reading read_iss(const Text& text) {
    std::string_view line = trim(text[0].text);
    // A spreadsheet may have put the rules in quotes.
    if (line.starts_with('"')) line.remove_prefix(1);
    if (!starts_as_iss(line) || text[0].is(Line::Kind::overlong) || text[0].is(Line::Kind::binary)) return {};
    Part part{.line = text[0].number, .is_iss = true};
    std::string rules;
    std::size_t height = 1;
    for (;; line = trim(text[height++].text)) {
        rules += line.substr(0, end_of_rules(line));
        part.remark = line.substr(end_of_rules(line));
        const bool has_remark = !trim(part.remark).empty() && !trim(part.remark).starts_with('#');
        if (has_remark || rules.size() > max_line_length || text.is_silent(height) || !is_wrapped(text[height], rules))
            break;
    }
    part.statements = iss_statements(rules, part.line);
    try {
        if (!words_of(part.remark).empty()) {
            // A solution in the remark is known by the size of the puzzle.
            Puzzle sized = empty_puzzle(stated_shape(part.statements).value_or(Shape()), part.line);
            sized.rules.emplace_back();
            append(part.statements, read_remark(part.remark, part.line, &sized));
        }
    } catch (const ReadError& error) {
        part.error = error;
    }
    return {Reading::Fit::yes, height, {std::move(part)}};
}

}  // namespace dlx::sudoku::text
