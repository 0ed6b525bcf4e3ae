// Titles and remarks, which name no rule, cell or second grid.

#include "text/remarks.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "common/ignorable.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr auto nowhere = std::string_view::npos;
/// No date, count or key has so many figures and blanks in a row.
constexpr std::size_t surely_cells = 64;

bool is_cell_sign(char character) { return is_figure(character) || is_blank(character); }
bool is_all_cells(std::string_view word) { return std::ranges::all_of(word, is_cell_sign); }

[[noreturn]] void refuse(std::size_t line, std::string_view text, const std::string& cause) {
    throw ReadError(line, quote(trim(text)) + ' ' + cause + "; if it is only a note, put a # before it");
}

/// A grid or a row, in one word or in several.
bool holds_cells(const Words& words) {
    constexpr std::size_t telling_singles = 6;
    std::size_t cells = 0;
    std::size_t singles = 0;
    for (const std::string_view word : words) {
        const bool is_plain = is_all_cells(word);
        cells = is_plain ? cells + word.size() : 0;
        singles = is_plain && word.size() == 1 ? singles + 1 : 0;
        const bool has_blanks = word.find("..") != nowhere && (std::ranges::any_of(word, is_digit) || word.size() > 8);
        const bool is_square = word.size() >= shortest_puzzle && whole_root(word.size()) != 0 &&
                               std::ranges::count(word, '-') + std::ranges::count(word, '0') > 4 &&
                               word.find_first_of("56789") == nowhere;
        if (cells >= surely_cells || singles >= telling_singles || (is_plain && (has_blanks || is_square)) ||
            (word.size() >= surely_cells && looks_like_puzzle(word) && whole_root(word.size()) != 0))
            return true;
    }
    return false;
}

/// As `r1c3`, `row 1` and `A1=5` do.
bool names_place(std::string_view text) {
    const Words words = split(text, " \t,;:|/!+=[]{}()\"'<>~_.-");
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view word = words[at];
        const std::string_view rest = trim(text.substr(word.data() + word.size() - text.data()));
        const bool has_number = at + 1 < words.size() && is_figure(words[at + 1].front()) && !rest.starts_with('-');
        const bool is_compared = word.size() == 2 && is_letter(word[0]) && is_digit(word[1]) && !rest.empty() &&
                                 (std::string_view("=<>").find(rest.front()) != nowhere || rest.starts_with("is "));
        if (starts_with_cell(word) || is_compared || (has_number && is_named(word, {"row", "column", "col", "cell"})))
            return true;
    }
    return false;
}

/// The keys in a link are random letters, and its other words say what the page is for.
std::string without_keys(std::string_view text) {
    std::string kept;
    for (const std::string_view word : split(text)) {
        const std::size_t query = is_link(word) ? std::min(word.find_first_of("?#"), word.size()) : word.size();
        kept.append(word.substr(0, query)) += ' ';
        for (const std::string_view piece : split(word.substr(query), "?#&=")) {
            if (piece.size() < shortest_puzzle && terms_of(piece).size() <= 2) kept.append(piece) += ' ';
        }
    }
    return kept;
}

Statements read_note(std::string_view text, std::size_t line) {
    const std::string words = without_keys(text);
    if (names_place(words)) refuse(line, text, "names a cell, but is no rule that is known");
    if (text.find(packed_start) != nowhere) refuse(line, text, "holds a puzzle of f-puzzles");
    for (const std::string_view word : split(words, " ,;:\"")) {
        const bool is_dotted = word.size() > 2 && word[0] == '.' && is_letter(word[1]) && is_letter(word[2]);
        if (is_dotted || (word.find('~') != nowhere && is_letter(word[0]) && !is_link(word)))
            refuse(line, word, "looks like a piece of ISS's text");
    }
    return mentions_in(words, line);
}

/// A long list has the same few remarks over and over, so those that have said nothing are remembered.
Statements read_words(std::string_view text, std::size_t line) {
    constexpr std::size_t most_remembered = 256;
    thread_local std::set<std::string, std::less<>> idle;
    const bool is_numbers = std::ranges::none_of(text, [](char sign) { return is_letter(sign) || sign == '~'; });
    if (is_numbers || idle.contains(text)) return {};
    const std::optional<Statements> rules = stated_rules(text, line);
    Statements statements = rules ? *rules : read_note(text, line);
    if (idle.size() == most_remembered) idle.clear();
    if (statements.empty() && text.size() <= surely_cells) idle.emplace(text);
    return statements;
}

/// After a count it is whatever full grid stands there, since a corpus may hold a wrong one.
bool is_solution(std::string_view word, const Puzzle& puzzle, bool follows_count) {
    const std::span<const Digit> givens = puzzle.grid.cells();
    const int side = puzzle.grid.side();
    if (word.find_first_of("._-*?") != nowhere || std::ranges::count(word, '0') > side) return false;
    if (follows_count) return true;
    const std::string_view digits = characters_of(puzzle.layout.alphabet, true);
    return std::ranges::equal(givens, word, [&](Digit given, char digit) {
        return given == 0 || (given <= digits.size() && digits[given - 1] == (digit | 0x20));
    });
}

/// The labels of regions, as in `aaab` or `a a a b`, and not those of columns.
bool could_be_labels(const Words& words) {
    const auto is_single = [](std::string_view word) { return word.size() == 1 && is_letter(word[0]); };
    if (words.size() >= shortest_row && std::ranges::all_of(words, is_single))
        return std::ranges::adjacent_find(words) != words.end();
    if (words.size() != 1 || words[0].size() < shortest_row) return false;
    const std::string_view word = words[0];
    const auto is_early = [&](char label) { return is_letter(label) && letter_rank(label) < word.size(); };
    return std::ranges::all_of(word, is_early) &&
           std::ranges::any_of(word, [&](char label) { return word.find(std::string(3, label)) != nowhere; });
}

/// A puzzle that states its rules may be named after any, in a field that follows its count and solution.
std::string_view without_name(std::string_view text, const Puzzle& puzzle) {
    if (puzzle.rules.empty() && !puzzle.regions && puzzle.eliminated.empty()) return text;
    for (std::size_t at = 0, tabs = 0; at < text.size(); ++at) {
        if (text[at] == '\t' && ++tabs == 3 && is_figure(text[1])) return text.substr(0, at);
    }
    return text;
}

}  // namespace

bool could_be_name(std::string_view text) {
    const Words words = split(text, " \t-");
    const auto is_word = [](std::string_view word) { return std::ranges::all_of(word, is_letter); };
    return words.size() <= most_words_in_name && std::ranges::all_of(words, is_word) &&
           !std::ranges::all_of(terms_of(text), ignorable::is_everyday);
}

Statements read_title(const Line& line) {
    const std::string_view text = trim(before_comment(line.text));
    const Words words = words_of(text);
    const bool has_words = text.find_first_not_of("^v<> ") != nowhere &&
                           std::ranges::any_of(text, [](char byte) { return is_letter(byte) || (byte & 0x80) != 0; });
    const bool is_ornament = ignorable::is_drawing(text) && text.find('.') == nowhere;
    if ((!has_words && !is_ornament && !ignorable::is_sudoku_heading(text)) || holds_cells(words) ||
        could_be_labels(words))
        refuse(line.number, text, "looks like cells, but is in no known form");
    const bool is_cut = has_words && words.size() == 1 && (text.find('[') == nowhere) != (text.find(']') == nowhere);
    if (is_cut || folded(text) == "[state]") refuse(line.number, text, "looks like a stray piece of a saved game");
    Statements mentions = read_note(text, line.number);
    // Our own rules are typed so, and setters name theirs by their marks.
    const bool is_typed = text.find('-') != nowhere && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == nowhere;
    const bool is_coined = words.size() > 1 &&
                           is_named(words.back(), {"cage", "circle", "dot", "line", "loop", "rule"}) &&
                           !ignorable::is_everyday(folded(words[words.size() - 2]));
    if (mentions.empty() && (is_typed || is_coined) && could_be_name(text))
        return {{line.number, "", {std::string(text), ""}}};
    return mentions;
}

Statements read_remark(std::string_view text, std::size_t line, const Puzzle* puzzle) {
    if (trim(text).starts_with('#') || ignorable::is_rating(trim(text))) return {};
    text = before_comment(text);
    const auto is_bare = [](char sign) { return is_figure(sign) || sign == '.' || sign == '-' || is_separator(sign); };
    if (text.size() < shortest_puzzle && text.find("..") == nowhere && std::ranges::all_of(text, is_bare)) return {};

    if (puzzle != nullptr) text = without_name(text, *puzzle);

    Statements statements;
    std::string rest(text);
    bool follows_count = false;
    for (const std::string_view word : words_of(text)) {
        if (puzzle != nullptr && word.size() == puzzle->grid.cells().size()) {
            const bool is_map = are_labels(std::span(word));
            if (is_map) statements = regions_of({word.begin(), word.end()}, line);
            const bool is_grid = is_all_cells(word) || looks_like_puzzle(word);
            if (is_map || (is_grid && is_solution(word, *puzzle, follows_count))) {
                rest.replace(word.data() - text.data(), word.size(), word.size(), ' ');
            } else if (is_grid) {
                refuse(line, word, "is a second grid, and not the solution of the first");
            }
        }
        follows_count =
            is_digits(word) && (word.data() == text.data() || !is_space(word.data()[-1]) || text[0] == '\t');
    }
    const Words words = words_of(rest);
    const std::size_t start = rest.find_first_not_of(" \t,;:|\"");
    if (words.empty() || (words.size() == 1 && words[0].size() < surely_cells && is_digits(words[0])))
        return statements;
    if (holds_cells(words)) refuse(line, rest, "looks like a second grid");
    const std::string_view said = std::string_view(rest).substr(start, rest.find_last_not_of(" \t,;:|\"") + 1 - start);
    append(statements, read_words(said, line));
    return statements;
}

}  // namespace dlx::sudoku::text
