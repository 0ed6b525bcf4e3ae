// Rules as a person types them, one a line, such as `cage 15 r1c3 r1c4`. A grid may stand above, below or among them.

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "text/forms.hpp"
#include "text/statements.hpp"

namespace dlx::sudoku::text {
namespace {

/// How many lines that may be rules are read in the hope of one that surely is.
constexpr std::size_t most_doubtful_lines = 100;
constexpr std::size_t most_words_in_name = 3;

/// Cells may be joined by dashes, or by nothing.
void add_arguments(std::string_view word, std::vector<std::string>& arguments) {
    for (std::size_t length = 0; (length = cell_length(word)) != 0;) {
        const std::string_view rest = word.substr(std::min(word.find_first_not_of("->", length), word.size()));
        if (cell_length(rest) == 0) break;
        arguments.emplace_back(word.substr(0, length));
        word = rest;
    }
    arguments.emplace_back(word);
}

Statement statement_in(const Line& line) {
    const Words words = split(std::string_view(line.text).substr(0, line.text.find('#')), " \t,;:=()\"");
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
    const std::size_t start = text.find_first_not_of(" \t\"");
    return start != std::string_view::npos && is_letter(text[start]);
}

/// Whether a line cannot be a title, such as `Arrow 12` or `Thermo Sudoku`.
bool is_surely_rule(const Line& line) {
    if (!starts_with_letter(line.text) || line.is(Line::Kind::overlong)) return false;
    const Statement statement = statement_in(line);
    const std::vector<std::string>& words = statement.arguments;
    const std::string name = folded(statement.name);
    const auto cells = std::ranges::count_if(words, [](std::string_view word) { return cell_length(word) != 0; });
    const rules::Kind* const kind = kind_named(name);
    if (name == "given") return cells > 0 && cell_length(trim(line.text)) == 0;
    if (name == "noboxes") return words.empty();
    if (kind == nullptr) {
        if (words.empty()) return statement.name.starts_with("anti-") && statement.name.find(' ') == std::string::npos;
        const bool is_all_cells = cells > 1 && cells + std::ranges::count_if(words, is_digits) == std::ssize(words);
        return is_all_cells && (statement.name.front() >= 'a' || statement.name.find(' ') == std::string::npos);
    }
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
    return cells > 0 || std::ranges::any_of(words, [](std::string_view word) {
               return word.size() > 1 && is_figure(word[1]) &&
                      std::string_view("rRcC").find(word[0]) != std::string_view::npos;
           });
}

bool may_be_rule(const Line& line) {
    return is_surely_rule(line) ||
           (starts_with_letter(line.text) && (line.is(Line::Kind::title) || cell_length(trim(line.text)) != 0));
}

/// How many lines from the current one are rules. Doubtful lines above the first sure one count, so that an unknown
/// rule is refused and not skipped, unless they are capitalised as titles are.
std::size_t rule_lines(Lines& lines, bool follows_rules) {
    std::size_t count = 0;
    for (; !follows_rules && !is_surely_rule(lines.peek(count)); ++count) {
        const Line& line = lines.peek(count);
        if (count == most_doubtful_lines || !may_be_rule(line)) return 0;
        const Statement statement = statement_in(line);
        const bool has_figures = !statement.arguments.empty() && is_known_name(statement.name) &&
                                 std::ranges::any_of(statement.arguments.front(), is_figure);
        if ((statement.name.front() < 'a' && !has_figures) || lines.peek(count + 1).after_empty_line) return 0;
    }
    while (may_be_rule(lines.peek(count)) && (count == 0 || !lines.peek(count).after_empty_line)) ++count;
    return count;
}

bool goes_on(const Line& line) { return !line.is(Line::Kind::end) && !line.after_empty_line; }

void take_statements(Lines& lines, std::size_t count, std::vector<Statement>& statements) {
    for (const Line& line : lines.take(count)) statements.push_back(statement_in(line));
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
