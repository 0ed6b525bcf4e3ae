// The text of sigh's Interactive Sudoku Solver: `.Name~argument~argument`, over and over, bare or within a link.

#include <algorithm>
#include <charconv>
#include <iterator>

#include "common/text.hpp"
#include "text/forms.hpp"
#include "text/statements.hpp"

namespace dlx::sudoku::text {
namespace {

/// How far ahead a line with several rules is looked for.
constexpr std::size_t most_lines_ahead = 10'000;

/// A row of a large grid may start with a dot and letters too, but has no tilde and keeps to one case.
bool starts_as_iss(std::string_view text) {
    if (!text.starts_with('.')) return false;
    const std::string_view name(text.begin() + 1, std::find_if_not(text.begin() + 1, text.end(), is_letter));
    const std::string_view rest = text.substr(1 + name.size());
    if (name.empty()) return rest.size() > 1 && rest[0] == '~' && is_letter(rest[1]);
    const bool is_capitalised = name.size() > 3 && name[0] < 'a' && name[1] >= 'a' && name[1] != 'x';
    return rest.starts_with('~') || is_capitalised || (name.size() > 6 && is_known_name(name));
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view figures = text.substr(at + 1, 2);
        const char* const end = figures.data() + figures.size();
        unsigned code = 0;
        if (text[at] == '%' && figures.size() == 2 && std::from_chars(figures.data(), end, code, 16).ptr == end) {
            decoded += code < ' ' ? ' ' : static_cast<char>(code);
            at += 2;
        } else {
            decoded += text[at] == '+' ? ' ' : text[at];
        }
    }
    return decoded;
}

/// The rules in a link's parameter `q`, or nothing.
std::string rules_in_link(std::string_view line) {
    const std::size_t start = std::min(line.find("?q="), line.find("&q="));
    if (start == std::string_view::npos) return {};
    line.remove_prefix(start + 3);
    std::string rules = percent_decoded(line.substr(0, line.find_first_of("&# \t\"'<>)]")));
    return starts_as_iss(trim(rules)) ? rules : "";
}

/// A line's rules, and what follows them.
struct IssLine {
    std::string_view rules;
    std::string_view remark;

    [[nodiscard]] bool is_whole_puzzle() const {
        return std::ranges::count(rules, '.') > 1 || !(trim(remark).empty() || trim(remark).starts_with('#'));
    }
};

/// A spreadsheet may have put the rules in quotes.
IssLine dissect_iss(std::string_view line) {
    line = trim(line);
    if (line.starts_with('"')) line.remove_prefix(1);
    if (!starts_as_iss(line)) return {};
    std::size_t end = 0;
    for (std::size_t next = 0; next < line.size(); next = line.find_first_not_of(" \t", end)) {
        const std::string_view word = line.substr(next, line.find_first_of(" \t,;:\"#", next) - next);
        // A word that has lost its dot or tilde is taken in, to be refused.
        const bool goes_on =
            word.starts_with('.') || word.find('~') != std::string_view::npos || cell_length(word) != 0;
        if (!goes_on && (word.empty() || line[end - 1] != '~' || line[end] == '\t')) break;
        end = next + word.size();
        // So is what follows a stray comma.
        const std::size_t after = line.find_first_not_of(" ,;", end);
        if (after == std::string_view::npos) break;
        if (cell_length(line.substr(after)) != 0 || starts_as_iss(line.substr(after))) end = after;
    }
    return {line.substr(0, end), line.substr(end)};
}

void add_iss_statements(std::string_view rules, std::size_t line, std::vector<Statement>& statements) {
    for (const std::string_view rule : split(rules, ".")) {
        if (trim(rule).empty()) continue;
        std::size_t end = std::min(rule.find('~'), rule.size());
        Statement statement{line, std::string(trim(rule.substr(0, end)))};
        const bool is_given = statement.name.empty() || statement.name == "Given";
        if (is_given) statement.name = "given";
        while (end < rule.size()) {
            const std::size_t start = end + 1;
            end = std::min(rule.find_first_of(is_given ? "~_" : "~", start), rule.size());
            statement.arguments.emplace_back(trim(rule.substr(start, end - start)));
        }
        statements.push_back(std::move(statement));
    }
}

/// Whether some line of the file has several rules, which makes each line a puzzle.
bool has_puzzle_a_line(Source& source) {
    Lines& lines = source.lines;
    bool has_paragraph = false;
    for (std::size_t distance = 0; !source.has_iss_puzzle_a_line && distance < most_lines_ahead; ++distance) {
        if (has_paragraph && lines.is_silent(distance)) break;
        const Line& line = lines.peek(distance);
        if (line.is(Line::Kind::end)) break;
        has_paragraph = has_paragraph || (distance > 0 && line.after_empty_line);
        if (dissect_iss(line.text).is_whole_puzzle()) source.has_iss_puzzle_a_line = true;
    }
    source.has_iss_puzzle_a_line = source.has_iss_puzzle_a_line.value_or(false);
    return *source.has_iss_puzzle_a_line;
}

}  // namespace

bool is_iss(Source& source) {
    const Line& line = source.lines.peek();
    if (line.is(Line::Kind::binary) || line.is(Line::Kind::overlong)) return false;
    return !dissect_iss(line.text).rules.empty() || !rules_in_link(line.text).empty();
}

void read_iss(Source& source) {
    Lines& lines = source.lines;
    std::vector<Statement> statements;
    std::string remark;
    if (dissect_iss(lines.peek().text).rules.empty()) {
        const Line line = lines.take();
        add_iss_statements(rules_in_link(line.text), line.number, statements);
    } else if (has_puzzle_a_line(source) || dissect_iss(lines.peek().text).is_whole_puzzle()) {
        const Line line = lines.take();
        add_iss_statements(dissect_iss(line.text).rules, line.number, statements);
        remark = dissect_iss(line.text).remark;
    } else {
        do {
            const Line line = lines.take();
            add_iss_statements(dissect_iss(line.text).rules, line.number, statements);
        } while (!lines.peek().after_empty_line && !dissect_iss(lines.peek().text).rules.empty());
        // As a title, a rule that has lost its dot would be skipped.
        if (const Line& next = lines.peek();
            !next.after_empty_line && next.text.find('~') != std::string::npos && !is_iss(source)) {
            const Line stray = lines.take();
            while (!lines.peek().after_empty_line && is_iss(source)) lines.skip();
            throw ReadError(stray.number, quote(stray.text) + " does not start with a dot and a rule's name");
        }
    }
    Puzzle puzzle = puzzle_of(statements, {}, source.settings);
    puzzle.remark = std::move(remark);
    source.add(std::move(puzzle));
}

}  // namespace dlx::sudoku::text
