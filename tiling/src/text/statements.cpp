#include "text/statements.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <span>
#include <utility>

#include "common/ignorable.hpp"
#include "common/lines.hpp"
#include "encoding/definition.hpp"

namespace dlx::tiling::detail {
namespace {

constexpr std::array<std::string_view, 9> keywords{"board", "piece", "pieces", "turn",  "flip",
                                                   "spare", "grid",  "group",  "except"};

bool has_only_signs(std::string_view line) {
    return line.find_first_not_of("#?. \t") == std::string_view::npos || begins_layer(line);
}

/// `#` also draws a cell, so it begins a comment only if a blank and a real word follow, and no more cells.
bool is_hash_comment(const std::vector<std::string_view>& words) {
    const auto rest = std::span(words).subspan(1);
    const auto is_drawn = [](std::string_view word) { return word.find_first_not_of("#?.0123456789") == word.npos; };
    const auto has_cell = [&](std::string_view word) {
        return is_drawn(word) && (word == "#" || word.starts_with("##"));
    };
    const auto is_real = [&](std::string_view word) {
        const bool is_one_letter =
            std::isalpha(static_cast<unsigned char>(word[0])) != 0 && word.find_first_not_of(word[0]) == word.npos;
        return word.size() > 1 && !is_drawn(word) && !is_one_letter;
    };
    return words[0] == "#" && std::ranges::any_of(rest, is_real) && rest[0].find_first_of("#?.") != 0 &&
           std::ranges::none_of(rest, has_cell);
}

/// Whether one slip of the fingers, at most, parts two words.
bool is_nearly(std::string_view one, std::string_view other) {
    for (; !one.empty() && other.starts_with(one.front()); other.remove_prefix(1)) one.remove_prefix(1);
    for (; !one.empty() && other.ends_with(one.back()); other.remove_suffix(1)) one.remove_suffix(1);
    return std::max(one.size(), other.size()) <= 1 || (one.size() == 2 && other == std::string{one[1], one[0]});
}

std::optional<Statement> to_statement(const std::vector<std::string_view>& words, std::size_t line) {
    std::string keyword = lower_case(words[0]);
    if (keyword.ends_with(':')) keyword.pop_back();
    if (std::ranges::find(keywords, keyword) == keywords.end()) return std::nullopt;
    return Statement{line, keyword, {words.begin() + 1, words.end()}};
}

class Splitter {
public:
    explicit Splitter(std::vector<Warning>& warnings) : warnings_(warnings) {}

    void add(std::string_view line, std::size_t number) {
        if (ignorable::is_blank(line)) {
            after_gap_ = true;
            return;
        }
        line = line.substr(0, line.find("//"));
        const std::vector<std::string_view> words = split(line);
        if (words.empty()) return;
        if (is_hash_comment(words)) return add_comment({Row::Kind::comment, number, line});
        if (auto statement = to_statement(words, number); statement) {
            at_top_ = at_top_ && statement->keyword == "grid";
            script_.names_board = script_.names_board || statement->keyword == "board";
            script_.statements.push_back(std::move(*statement));
            has_rows_ = false;
            is_spaced_.reset();
        } else if (has_only_signs(line)) {
            add_row({Row::Kind::signs, number, line});
        } else if (at_top_ && line.find('#') == std::string_view::npos) {
            script_.preamble.push_back({Row::Kind::title, number, line});
        } else if (at_top_ || takes_drawing()) {
            add_row({Row::Kind::words, number, line});
        } else {
            refuse_line(number, line);
        }
        after_gap_ = false;
    }

    Script finish() && { return std::move(script_); }

private:
    [[nodiscard]] bool takes_drawing() const {
        const Statement& last = script_.statements.back();
        return last.keyword == "piece" || (last.keyword == "board" && last.words.empty());
    }

    void add_comment(const Row& comment) {
        if (at_top_) {
            script_.preamble.push_back(comment);
        } else if (takes_drawing() && !(after_gap_ && has_rows_ && !after_layer_)) {
            script_.statements.back().drawing.push_back(comment);
        }
    }

    void add_row(const Row& drawn) {
        const bool is_rule = begins_layer(drawn.text);
        // Before any row that is sure, it underlines a heading, unless the doubtful rows are a layer.
        if (is_rule && !has_rows_) return add_comment({Row::Kind::comment, drawn.line, drawn.text});
        if (std::exchange(at_top_, false)) script_.statements.push_back({drawn.line, "board", {}});
        if (has_rows_ && !is_rule && !after_layer_) {
            if (is_spaced_.value_or(after_gap_) != after_gap_) {
                throw ParseError(drawn.line,
                                 "an empty line parts this drawing, so it could be two; remove that line, or write --- "
                                 "or a piece line in its place");
            }
            is_spaced_ = after_gap_;
            if (after_gap_)
                warnings_.push_back(
                    {drawn.line, "the drawing goes on across the empty line above; --- would begin a layer"});
        }
        script_.statements.back().drawing.push_back(drawn);
        has_rows_ = true;
        after_layer_ = is_rule;
    }

    std::vector<Warning>& warnings_;
    Script script_;
    bool at_top_ = true;
    bool after_gap_ = false;
    /// Whether the last statement has a row that is sure, and whether the last of those is `---`.
    bool has_rows_ = false;
    bool after_layer_ = false;
    /// Whether its rows have empty lines between them, which all must then have.
    std::optional<bool> is_spaced_;
};

}  // namespace

Script split_statements(std::string_view text, std::vector<Warning>& warnings) {
    Splitter splitter(warnings);
    for (TextLines lines(text); lines.next();) splitter.add(lines.text(), lines.number());
    return std::move(splitter).finish();
}

void check_title(const Row& title, const std::set<std::string>& sizes) {
    if (title.text.find_first_not_of("=-_~ \t") == std::string_view::npos) return;
    const std::string lower = lower_case(title.text);
    const std::vector<std::string_view> words = split(lower, " \t,;:()");
    const auto is_rule = [&](std::string_view word) {
        const auto starts = [&](auto... stems) { return (word.starts_with(stems) || ...); };
        const bool is_size = word.find_first_not_of("0123456789x") == word.npos && split(word, "x").size() > 1;
        return starts("flip", "turn", "rotat", "mirror", "reflect", "spare") ||
               (is_size && !sizes.contains(std::string(word)));
    };
    const auto is_mistyped = [&](std::string_view keyword) { return is_nearly(words[0], keyword); };
    // A row is drawn with few characters. Of one that is not ASCII, the last byte stands for it.
    std::set<char> letters;
    for (std::size_t at = 0; at < lower.size(); ++at) {
        const bool is_last = (lower[at + 1] & 0xC0) != 0x80;
        if (is_last && (lower[at] >= 'a' || (lower[at] & 0x80) != 0)) letters.insert(lower[at]);
    }
    constexpr std::size_t fewest_letters = 3;
    if (letters.size() < fewest_letters || std::ranges::any_of(words, is_rule) ||
        std::ranges::any_of(keywords, is_mistyped)) {
        refuse_line(title.line, title.text, "; if it is a title, start it with //");
    }
}

bool begins_layer(std::string_view line) {
    return line.find("---") != std::string_view::npos && line.find_first_not_of("- \t") == std::string_view::npos;
}

void refuse_line(std::size_t number, std::string_view line, const std::string& more) {
    throw ParseError(number,
                     quote(line) +
                         " is not a line of board, piece, pieces, grid, group, except, turn, flip or spare, or a "
                         "row drawn with # (a cell), . (a hole) and ? (a spare cell)" +
                         more);
}

std::string lower_case(std::string_view word) {
    std::string lower(word);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

void check_name(std::string_view name, const std::string& what, std::size_t line) {
    const auto reserved = [](unsigned char letter) {
        return std::iscntrl(letter) != 0 || std::string_view(":|,.?#").find(letter) != std::string_view::npos;
    };
    if (name.size() > max_name || std::ranges::any_of(name, reserved)) {
        throw ParseError(line,
                         what + "'s name has at most " + std::to_string(max_name) + " bytes, and none of : | , . ? #");
    }
}

}  // namespace dlx::tiling::detail
