// Rules as a person types them, one a line, such as `cage 15 r1c3 r1c4`. A grid may stand above, below or among them.

#include <algorithm>
#include <array>
#include <utility>

#include "common/text.hpp"
#include "text/forms.hpp"
#include "text/statements.hpp"

namespace dlx::sudoku::text {
namespace {

/// How many lines that may be rules are read in the hope of one that surely is.
constexpr std::size_t most_doubtful_lines = 100;
constexpr std::size_t most_words_in_name = 3;

/// These two tell a rule that is not supported from a title or a solver's note, so that it is refused and not skipped.
constexpr auto rules_without_cells =
    std::to_array<std::string_view>({"chaosconstruction", "disjointgroups", "doppelganger", "dutchflatmates",
                                     "globalentropy", "globalmod", "nonconsecutive"});
constexpr auto words_of_other_rules = std::to_array<std::string_view>(
    {"circles",   "clone", "dot",     "even",     "fortress", "indexing",    "killer",
     "kropki",    "line",  "lockout", "lunchbox", "maximum",  "minimum",     "odd",
     "quadruple", "rank",  "region",  "room",     "sum",      "thermometer", "whispers"});

/// Without the `- ` or `1. ` of a list.
std::string_view without_marker(std::string_view text) {
    constexpr std::size_t longest_marker = 5;
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    const std::size_t blank = text.substr(0, longest_marker).find(' ');
    if (blank == std::string_view::npos) return text;
    const std::string_view marker = text.substr(0, blank);
    const bool is_number = (marker.ends_with('.') || marker.ends_with(')')) && is_digits(marker.substr(0, blank - 1));
    return is_number || marker == "-" || marker == "*" || marker == "•" ? text.substr(blank) : text;
}

/// With the dashes and arrows of a word processor in ASCII, and no blanks around those that lead to a cell.
std::string with_plain_dashes(std::string text) {
    for (const auto& [fancy, plain] : {std::pair{"–", "-"}, {"—", "-"}, {"→", "->"}}) {
        for (std::size_t at = 0; (at = text.find(fancy, at)) != std::string::npos;) {
            text.replace(at, std::string_view(fancy).size(), plain);
        }
    }
    for (std::size_t at = 0; (at = text.find(" -", at + 1)) != std::string::npos;) {
        const std::size_t end = text.find_first_not_of("->", at + 1);
        const std::size_t next = text.find_first_not_of(' ', end);
        if (next == std::string::npos || cell_length(std::string_view(text).substr(next)) == 0) continue;
        const bool follows_cell = cell_length(std::string_view(text).substr(text.rfind(' ', at - 1) + 1)) != 0;
        text.replace(at, next - at, follows_cell ? text.substr(at + 1, end - at - 1) : " ");
    }
    return text;
}

/// Cells may be joined by dashes, or by nothing. What may be a range stays whole, to be refused.
void add_arguments(std::string_view word, std::vector<std::string>& arguments) {
    const bool is_range = may_be_range(word);
    for (std::size_t length = 0; !is_range && (length = cell_length(word)) != 0;) {
        const std::string_view rest = word.substr(std::min(word.find_first_not_of("->", length), word.size()));
        if (cell_length(rest) == 0) break;
        arguments.emplace_back(word.substr(0, length));
        word = rest;
    }
    arguments.emplace_back(word);
}

Statement statement_in(const Line& line) {
    const std::string text = with_plain_dashes(std::string(without_marker(line.text.substr(0, line.text.find('#')))));
    const Words words = split(text, " \t,;:=()\"");
    Statement statement{line.number, "given"};
    std::size_t named = 0;
    std::string name;
    // The longest known name wins. An unknown one runs up to the first figure.
    for (std::size_t count = 1; count <= std::min(words.size(), most_words_in_name); ++count) {
        if (std::ranges::any_of(words[count - 1], is_figure)) break;
        name += (count > 1 ? " " : "") + std::string(words[count - 1]);
        if (named > 0 && is_known_name(statement.name) && !is_known_name(name)) continue;
        statement.name = name;
        named = count;
    }
    for (const std::string_view word : std::span(words).subspan(named)) add_arguments(word, statement.arguments);
    return statement;
}

bool starts_with_letter(std::string_view text) {
    text = without_marker(text);
    const std::size_t start = text.find_first_not_of(" \t\",;");
    return start != std::string_view::npos && is_letter(text[start]);
}

/// `Race` and `records` start as `RaCe` does, but are words.
bool has_cell(std::string_view word) {
    const std::string_view cell = word.substr(0, cell_length(word));
    return std::ranges::any_of(cell, is_figure) || (!cell.empty() && cell[1] >= 'a' && cell[2] == 'C');
}

/// Whether a statement with an unknown name is a rule, and no title or note such as `Hidden Single: r1c3=5`.
bool is_other_rule(const Statement& statement, const Line& line) {
    const std::vector<std::string>& words = statement.arguments;
    const bool is_one_word = statement.name.find(' ') == std::string::npos;
    if (words.empty()) {
        const std::string_view first = std::string_view(statement.name).substr(0, statement.name.find('-'));
        return (is_one_word && first != statement.name && folded(first) == "anti") ||
               std::ranges::count(rules_without_cells, folded(statement.name)) != 0;
    }
    const auto cells = std::ranges::count_if(words, has_cell);
    const auto numbers = std::ranges::count_if(words, is_digits);
    const auto lines = numbers == 0 ? 0 : std::ranges::count_if(words, is_line_name);
    if (cells + lines == 0 || cells + lines + numbers != std::ssize(words)) return false;
    const bool is_lower_case = statement.name.front() >= 'a';
    if (cells > 1 && (is_lower_case || is_one_word)) return true;
    if (cells == 1 && is_lower_case && is_one_word && line.text.find_first_of(":=") == std::string::npos) return true;
    return std::ranges::any_of(split(statement.name, " -"), [](std::string_view word) {
        return (word.size() > 1 && kind_named(word) != nullptr) ||
               std::ranges::count(words_of_other_rules, folded(word)) != 0;
    });
}

/// Whether a line cannot be a title, such as `Arrow 12` or `Thermo Sudoku`.
bool is_surely_rule(const Line& line) {
    if (!starts_with_letter(line.text) || line.is(Line::Kind::overlong)) return false;
    const Statement statement = statement_in(line);
    const std::vector<std::string>& words = statement.arguments;
    const std::string name = folded(statement.name);
    const auto cells = std::ranges::count_if(words, has_cell);
    const rules::Kind* const kind = kind_named(name);
    if (name == "given") return cells > 0 && !has_cell(trim(without_marker(line.text)));
    if (name == "noboxes") return words.empty();
    if (kind == nullptr) return is_other_rule(statement, line);
    if (words.empty()) return kind->takes == rules::Takes::nothing || kind->takes == rules::Takes::slope;
    if (kind->takes == rules::Takes::slope) return folded(words[0]) == "rising" || folded(words[0]) == "falling";
    // Before a puzzle on one line, `Jigsaw` is a title. Labels have no blank, and each comes as often as the others.
    if (kind->takes == rules::Takes::labels) {
        std::string labels;
        for (const std::string& word : words) labels += word;
        return labels.size() >= shortest_puzzle && labels.find('.') == std::string::npos &&
               (statement.name == kind->name ||
                std::cmp_equal(std::ranges::count(labels, labels[0]), whole_root(labels.size())));
    }
    // The cells may be in another notation, as in `cage 15 a1 a2`. A row of a grid may start with an `x`.
    const auto is_short_figure = [](std::string_view word) { return word.size() <= 3 && is_figure(word.back()); };
    const bool is_typed_name = statement.name == kind->name && name.size() > 1;
    if (is_typed_name && words.size() > 1 && std::ranges::all_of(words, is_short_figure)) return true;
    return cells > 0 || std::ranges::any_of(words, [](std::string_view word) {
               return word.size() > 1 && is_figure(word[1]) &&
                      std::string_view("rRcC").find(word[0]) != std::string_view::npos;
           });
}

bool may_be_rule(const Line& line) {
    if (is_surely_rule(line)) return true;
    if (!starts_with_letter(line.text))
        return line.is(Line::Kind::title) && std::ranges::any_of(words_of(line.body()), has_cell);
    return line.is(Line::Kind::title) || has_cell(trim(without_marker(line.text))) ||
           folded(statement_in(line).name) == "size";
}

/// How many lines from the current one reach to the first that is surely a rule, or else 0. Doubtful lines count, so
/// that an unknown rule is refused and not skipped, unless they are capitalised as titles are. A size is never left
/// behind: it reaches over titles and empty lines.
std::size_t lines_to_sure_rule(Lines& lines) {
    bool has_size = false;
    for (std::size_t count = 0; count < most_doubtful_lines; ++count) {
        const Line& line = lines.peek(count);
        if (is_surely_rule(line) || (has_size && has_cell(trim(line.text)))) return count + 1;
        if (has_size && count == 1 && line.is(Line::Kind::end)) return count;
        if (has_size && line.is(Line::Kind::vacant)) continue;
        if (!may_be_rule(line)) return 0;
        const Statement statement = statement_in(line);
        const std::vector<std::string>& words = statement.arguments;
        const bool has_figures =
            !words.empty() && is_known_name(statement.name) && std::ranges::any_of(words[0], is_figure);
        has_size = has_size || (has_figures && folded(statement.name) == "size");
        const bool is_title = statement.name.front() < 'a' && !has_figures && std::ranges::none_of(words, has_cell);
        if (!has_size && (is_title || lines.peek(count + 1).after_empty_line)) return 0;
    }
    return 0;
}

/// How many lines from the current one are rules.
std::size_t rule_lines(Lines& lines, bool follows_rules) {
    std::size_t count = follows_rules ? 0 : lines_to_sure_rule(lines);
    if (count == 0 && !follows_rules) return 0;
    while (may_be_rule(lines.peek(count)) && (count == 0 || !lines.peek(count).after_empty_line)) ++count;
    return count;
}

bool goes_on(const Line& line) { return !line.is(Line::Kind::end) && !line.after_empty_line; }

void take_statements(Lines& lines, std::size_t count, std::vector<Statement>& statements) {
    for (const Line& line : lines.take(count)) {
        if (!line.is(Line::Kind::vacant)) statements.push_back(statement_in(line));
    }
}

/// The rules under a grid, unless another grid follows them and this one had its rules above.
void take_rules_below(Source& source, std::vector<Statement>& statements) {
    Lines& lines = source.lines;
    while (goes_on(lines.peek()) && lines.peek().is(Line::Kind::rule)) lines.skip();
    const std::size_t count = goes_on(lines.peek()) ? rule_lines(lines, !statements.empty()) : 0;
    const Line& next = lines.peek(count);
    const bool is_between_grids = goes_on(next) && (next.is(Line::Kind::row) || next.is(Line::Kind::puzzle));
    if (count == 0 || (is_between_grids && !statements.empty())) return;
    take_statements(lines, count, statements);
    if (is_between_grids) {
        throw ReadError(statements.front().line,
                        "these rules stand between two grids; put an empty line between the puzzles");
    }
}

}  // namespace

bool is_typed_rules(Source& source) {
    return starts_with_letter(source.lines.peek().text) && rule_lines(source.lines, false) != 0;
}

void read_typed_rules(Source& source) {
    Lines& lines = source.lines;
    std::vector<Statement> statements;
    take_statements(lines, rule_lines(lines, false), statements);

    // The size that the rules state settles any doubt about the grid's.
    const ReadSettings settings = source.settings;
    source.try_add([&] { return puzzle_of(statements, {}, settings); });
    const auto* const bare = std::get_if<Puzzle>(&source.found.back());
    if (bare != nullptr && !settings.shape && bare->grid.side() != Shape().side()) {
        source.settings.shape = Shape::of_side(bare->grid.side());
    }
    while (source.found.size() == 1 && goes_on(lines.peek()) && !is_iss(source) && !is_jsudoku(source) &&
           !is_typed_rules(source)) {
        read_one_form(source);
    }
    source.settings = settings;
    source.has_own_rules = true;
    if (source.found.size() == 1) return;

    source.found.pop_front();
    if (source.found.size() == 1) take_rules_below(source, statements);
    for (auto& entry : source.found) {
        try {
            if (auto* grid = std::get_if<Puzzle>(&entry)) *grid = puzzle_of(statements, std::move(*grid), settings);
        } catch (const ReadError& error) {
            entry = error;
        }
    }
}

bool do_rules_follow(Source& source) {
    Lines& lines = source.lines;
    return !source.header && lines.is_at_hand() && starts_with_letter(lines.text().value_or("")) &&
           goes_on(lines.peek()) && is_typed_rules(source);
}

void add_rules_below(Source& source, Puzzle& puzzle) {
    std::vector<Statement> statements;
    take_rules_below(source, statements);
    puzzle = puzzle_of(statements, puzzle, source.settings);
}

void skip_rules_below(Source& source) { source.lines.skip(rule_lines(source.lines, false)); }

}  // namespace dlx::sudoku::text
