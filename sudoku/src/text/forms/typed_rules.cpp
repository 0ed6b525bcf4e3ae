// Rules as a person types them, such as `cage 15 r1c3 r1c4` or `anti-knight, anti-king`.

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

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
    for (const auto& [fancy, plain] : {std::pair{"–", "-"}, {"—", "-"}, {"→", "->"}}) replace_all(text, fancy, plain);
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

bool is_lead_in(std::string_view word) { return is_named(word, {"rule", "constraint", "variant"}); }

/// As in `Rules: classic` and `anti-king and anti-knight`.
bool is_filler(std::string_view word) {
    return is_named(word,
                    {"and", "either", "&", "+", "plu", "classic", "standard", "normal", "plain", "apply", "apply."}) ||
           is_lead_in(word);
}

/// How many of the first words make the longest name that is known.
std::size_t name_length(std::span<const std::string_view> words) {
    std::size_t length = 0;
    std::string name;
    for (std::size_t count = 1; count <= std::min(words.size(), most_words_in_name); ++count) {
        if (!is_letter(words[count - 1].front())) break;
        if (is_known_name(name += words[count - 1])) length = count;
    }
    return length;
}

std::string joined(std::span<const std::string_view> words) {
    std::string text;
    for (const std::string_view word : words) text.append(text.empty() ? "" : " ").append(word);
    return text;
}

bool is_choice(const Statements& statements) {
    return statements.size() > 2 && nesting_of(statements[0]) > 0 && nesting_of(statements[1]) > 0;
}

/// Whether the cells fall into groups, as in `r1c1 r1c2, r2c1 r2c2`, so that they could be those of several rules.
bool could_be_several(const Statements& statements, std::string_view line) {
    if (statements.empty() || (kind_named(statements.front().name) == nullptr && !is_choice(statements))) return false;
    std::string text(line.substr(0, line.find('#')));
    for (const char* joint : {" and ", " or "}) replace_all(text, joint, ",");
    int groups = 0;
    for (const std::string_view piece : split(text, ",;")) {
        const Words words = split(piece, " \t-=>()");
        if (words.empty()) continue;
        if (!is_cell(words[0])) groups = 0;
        const bool is_given = groups > 0 && piece.find('=') != std::string_view::npos;
        if (is_given || std::ranges::count_if(words, is_cell) > 1) ++groups;
        if (groups > 1) return true;
    }
    return false;
}

/// Whether a word belongs to the statement even if it is a name, as the `x` of a size does.
bool takes_word(const Statement& statement, std::string_view word) {
    const rules::Kind* const kind = kind_named(statement.name);
    return is_size(statement) ? word.size() == 1 : kind != nullptr && kind->takes == rules::Takes::labels;
}

/// A pattern is one word with its slashes, and so is a bar between two cells.
Words rule_words(std::string_view text) {
    constexpr std::string_view separators = " \t,;:=()\"";
    Words words;
    for (std::size_t start = 0, end = 0; (start = text.find_first_not_of(separators, end)) < text.size();) {
        const std::size_t slash = text[start] == '/' ? text.find('/', start + 1) : std::string_view::npos;
        end = slash != std::string_view::npos ? slash + 1 : text.find_first_of(separators, start);
        if (text[start] == '|') end = start + 1;
        const std::size_t cell = cell_length(text.substr(start));
        if (cell != 0 && text.substr(start + cell).starts_with('|')) end = start + cell;
        words.push_back(text.substr(start, end - start));
    }
    return words;
}

/// Each known name starts a statement. An unknown one runs up to the first figure.
Statements statements_in(std::span<const std::string_view> all, std::size_t line) {
    Statements statements;
    for (std::span<const std::string_view> words = all; !words.empty();) {
        std::size_t length = !statements.empty() && takes_word(statements.back(), words[0]) ? 0 : name_length(words);
        if (length == 0 && (is_filler(words[0]) || (statements.empty() && words.size() < all.size() &&
                                                    is_named(words[0], {"sudoku", "none"})))) {
            words = words.subspan(1);
            continue;
        }
        if (length == 0 && statements.empty()) {
            const auto has_figure = [](std::string_view word) { return std::ranges::any_of(word, is_figure); };
            length = std::ranges::find_if(words, has_figure) - words.begin();
            if (length == 0) statements.push_back({line, "given"});
        }
        if (length == 0) add_arguments(words[0], statements.back().arguments);
        if (length != 0) statements.push_back({line, joined(words.first(length))});
        words = words.subspan(std::max<std::size_t>(length, 1));
    }
    return statements;
}

/// With `or`, the line is a choice among what stands on either side.
Statements statements_in(std::string_view line_text, std::size_t line) {
    std::string text = with_plain_dashes(std::string(without_marker(line_text.substr(0, line_text.find('#')))));
    if (text.size() > 1 && text.ends_with('.') && is_letter(text[text.size() - 2])) text.pop_back();
    const Words words = rule_words(text);
    const auto is_or = [](std::string_view word) { return word == "or" || word == "Or" || word == "OR"; };
    if (std::ranges::none_of(words, is_or)) return statements_in(words, line);
    Statements choice{{line, "Or"}};
    for (auto start = words.begin();; ++start) {
        const auto end = std::find_if(start, words.end(), is_or);
        const Statements alternative = statements_in(std::span(start, end), line);
        if (alternative.empty()) return statements_in(words, line);
        choice.push_back({line, "And"});
        append(choice, alternative);
        choice.push_back({line, "End"});
        if ((start = end) == words.end()) break;
    }
    choice.push_back({line, "End"});
    return choice;
}

/// Whether it can be nothing but a rule, unlike `Arrow 12` or `Thermo Sudoku`.
bool is_well_formed(const Statement& statement) {
    const std::vector<std::string>& words = statement.arguments;
    const rules::Kind* const kind = kind_named(statement.name);
    if (is_size(statement)) return stated_shape({&statement, 1}).has_value();
    if (folded(statement.name) == "noboxes") return words.empty();
    if (kind != nullptr && kind->takes == rules::Takes::nothing) return words.empty();
    if (kind != nullptr && kind->takes == rules::Takes::slope) {
        return words.empty() || (words.size() == 1 && (is_named(words[0], {"rising", "falling"}) ||
                                                       (statement.name == kind->name && is_integer(words[0]))));
    }
    if (kind != nullptr && kind->takes == rules::Takes::labels) {
        std::string labels;
        for (const std::string& word : words) labels += word;
        const std::size_t side = labels.empty() ? 0 : std::ranges::count(labels, labels.back());
        return side > 1 && labels.find('.') == std::string::npos && side == whole_root(labels.size());
    }
    const auto is_argument = [](std::string_view word) {
        return is_place(word) || word == "-" || word == "|" || is_pattern(word) ||
               (is_integer(word) && word.size() < shortest_puzzle);
    };
    return is_known_name(statement.name) && std::ranges::all_of(words, is_argument) &&
           std::ranges::any_of(words, [](std::string_view word) {
               return starts_with_cell(word) || (is_line_name(word) && is_figure(word[1]));
           });
}

/// Whether the fault is best told as that of a rule.
bool is_meant_as_rule(const Statement& statement) {
    const std::vector<std::string>& words = statement.arguments;
    const rules::Kind* const kind = kind_named(statement.name);
    if (kind != nullptr && statement.name == kind->name && statement.name.size() > 1 &&
        !is_everyday_name(statement.name))
        return true;
    return std::ranges::any_of(words, starts_with_cell) ||
           (is_size(statement) && !words.empty() && is_figure(words[0].front()));
}

bool are_well_formed(const Statements& statements) {
    return std::ranges::all_of(statements, [&](const Statement& statement) {
        return is_well_formed(statement) || (is_choice(statements) && nesting_of(statement) != 0);
    });
}

}  // namespace

std::optional<Statements> typed_statements(std::string_view text, std::size_t line) {
    Statements statements = statements_in(text, line);
    if (!are_well_formed(statements) || could_be_several(statements, text)) return std::nullopt;
    return statements;
}

Reading read_typed_rules(const Text& text) {
    const Line& line = text[0];
    if (line.is(Line::Kind::overlong) || std::ranges::none_of(line.text, is_letter)) return {};
    Statements statements = statements_in(line.text, line.number);
    if (statements.empty()) return {};
    if (could_be_several(statements, line.text)) {
        const ReadError error(line.number,
                              "these cells could be those of one rule or of several; give each rule a line");
        return {Reading::Fit::damaged, 1, {{.line = line.number, .error = error, .is_stray = true}}};
    }
    const bool is_sure = are_well_formed(statements);
    const Words words = words_of(line.text);
    const bool is_promised = words.size() > 1 && is_lead_in(words[0]) && line.text.find(':') != std::string::npos;
    if (!is_sure && !is_promised && !is_meant_as_rule(statements[is_choice(statements) ? 2 : 0])) return {};
    return {is_sure ? Reading::Fit::yes : Reading::Fit::damaged,
            1,
            {{.line = line.number, .statements = std::move(statements)}}};
}

}  // namespace dlx::sudoku::text
