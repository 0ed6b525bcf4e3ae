#include "text/statements.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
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

std::optional<Statement> to_statement(const std::vector<std::string_view>& words, std::size_t line) {
    std::string keyword = lower_case(words[0]);
    if (keyword.ends_with(':')) keyword.pop_back();
    if (std::ranges::find(keywords, keyword) == keywords.end()) return std::nullopt;
    const auto hash = std::ranges::find(words, "#");
    const bool has_comment = ignorable::is_tiling_comment({hash, words.end()});
    return Statement{line, keyword, {words.begin() + 1, has_comment ? hash : words.end()}};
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
        if (ignorable::is_tiling_comment(words)) return add_comment({Row::Kind::comment, number, line});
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
        } else if (after_gap_ && has_rows_ && !after_layer_) {
            is_spaced_ = is_spaced_.value_or(false);  // What follows may be meant as another drawing.
        } else if (takes_drawing()) {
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
    if (!ignorable::is_tiling_title(title.text, keywords, sizes)) refuse_title(title);
}

void refuse_title(const Row& title) { refuse_line(title.line, title.text, "; if it is a title, start it with //"); }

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
