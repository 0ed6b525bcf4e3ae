#include "text/statements.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <utility>

#include "common/text.hpp"
#include "encoding/definition.hpp"

namespace dlx::tiling::detail {
namespace {

constexpr std::array<std::string_view, 9> keywords{"board", "piece", "pieces", "turn",  "flip",
                                                   "spare", "grid",  "group",  "except"};

bool has_only_signs(std::string_view line) {
    return line.find_first_not_of("#?. \t") == std::string_view::npos || begins_layer(line);
}

/// `#` also draws a cell, so it begins a comment only if a blank and a real word follow.
bool is_hash_comment(const std::vector<std::string_view>& words) {
    return words[0] == "#" &&
           std::ranges::any_of(words, [](std::string_view word) { return word.size() > 1 && !has_only_signs(word); });
}

std::optional<Statement> to_statement(const std::vector<std::string_view>& words, std::size_t line) {
    std::string keyword = lower_case(words[0]);
    if (keyword.ends_with(':')) keyword.pop_back();
    if (std::ranges::find(keywords, keyword) == keywords.end()) return std::nullopt;
    return Statement{line, keyword, {words.begin() + 1, words.end()}};
}

/// A title may begin with the keywords that came after release 1.0.0, as "Grid puzzle" does.
bool may_be_title(const Statement& statement) {
    const auto& words = statement.words;
    if (statement.keyword == "grid") return words.size() != 1 || find_lattice(lower_case(words[0])) == nullptr;
    if (statement.keyword == "group") return words.size() < 2 || words[1] != "=";
    return statement.keyword == "except";
}

class Splitter {
public:
    explicit Splitter(std::vector<Warning>& warnings) : warnings_(warnings) {}

    void add(std::string_view line, std::size_t number) {
        after_gap_ = after_gap_ || split(line).empty();
        line = line.substr(0, line.find("//"));
        const std::vector<std::string_view> words = split(line);
        if (words.empty()) return;
        if (is_hash_comment(words)) return add_comment({Row::Kind::comment, number, line});
        if (auto statement = to_statement(words, number); statement && !(at_top_ && may_be_title(*statement))) {
            at_top_ = at_top_ && statement->keyword == "grid";
            script_.names_board = script_.names_board || statement->keyword == "board";
            script_.statements.push_back(std::move(*statement));
            has_rows_ = false;
        } else if (has_only_signs(line)) {
            add_row({Row::Kind::signs, number, line});
        } else if (at_top_ && line.find('#') == std::string_view::npos) {
            script_.preamble.push_back({Row::Kind::title, number, line});
        } else if (at_top_ || script_.statements.back().keyword == "piece" || is_below_board()) {
            add_row({Row::Kind::words, number, line});
        } else {
            refuse_line(number, line);
        }
        after_gap_ = false;
    }

    Script finish() && { return std::move(script_); }

private:
    [[nodiscard]] bool is_below_board() const {
        return script_.statements.back().keyword == "board" && script_.statements.back().words.empty();
    }

    void add_comment(const Row& comment) {
        if (at_top_) {
            script_.preamble.push_back(comment);
        } else if (is_below_board() && !(after_gap_ && has_rows_ && !after_layer_)) {
            script_.statements.back().drawing.push_back(comment);
        }
    }

    void add_row(const Row& drawn) {
        const bool is_rule = begins_layer(drawn.text);
        // Before any row that is sure, it underlines a heading, unless the doubtful rows are a layer.
        if (is_rule && !has_rows_) return add_comment({Row::Kind::comment, drawn.line, drawn.text});
        if (std::exchange(at_top_, false)) script_.statements.push_back({drawn.line, "board", {}});
        if (after_gap_ && has_rows_ && !is_rule && !after_layer_) {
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
};

}  // namespace

Script split_statements(std::string_view text, std::vector<Warning>& warnings) {
    Splitter splitter(warnings);
    std::size_t number = 0;
    for (const std::string_view line : lines_of(text)) splitter.add(line, ++number);
    return std::move(splitter).finish();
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
