#include "text/statements.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "common/text.hpp"
#include "text/drawing.hpp"

namespace dlx::tiling::detail {
namespace {

constexpr std::array<std::string_view, 6> keywords{"board", "piece", "pieces", "turn", "flip", "spare"};

/// `#` also draws a cell, so it begins a comment only if a blank and a real word follow.
bool is_hash_comment(const std::vector<std::string_view>& words) {
    return words[0] == "#" &&
           std::ranges::any_of(words, [](std::string_view word) { return word.size() > 1 && !is_drawing(word); });
}

std::optional<Statement> to_statement(const std::vector<std::string_view>& words, std::size_t line) {
    std::string keyword = lower_case(words[0]);
    if (keyword.ends_with(':')) keyword.pop_back();
    if (std::ranges::find(keywords, keyword) == keywords.end()) return std::nullopt;
    return Statement{line, keyword, {words.begin() + 1, words.end()}};
}

void add_row(std::vector<Statement>& statements, std::string_view line, std::size_t number, bool after_gap,
             std::vector<Warning>& warnings) {
    const bool has_marks = line.find('-') == std::string_view::npos;
    if (!has_marks && (statements.empty() || statements.back().drawing.empty())) return;
    if (statements.empty()) statements.push_back({number, "board", {}});
    std::vector<std::string_view>& drawing = statements.back().drawing;
    if (after_gap && has_marks && !drawing.empty() && drawing.back().find('-') == std::string_view::npos) {
        warnings.push_back({number, "the drawing goes on across the empty line above; --- would begin a layer"});
    }
    drawing.push_back(line);
}

}  // namespace

std::string lower_case(std::string_view word) {
    std::string lower(word);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

std::vector<Statement> split_statements(std::string_view text, std::vector<Warning>& warnings) {
    std::vector<Statement> statements;
    bool after_gap = false;
    std::size_t number = 0;
    for (std::string_view line : lines_of(text)) {
        ++number;
        const bool empty = split(line).empty();
        line = line.substr(0, line.find("//"));
        const std::vector<std::string_view> words = split(line);
        if (words.empty() || is_hash_comment(words)) {
            after_gap = after_gap || empty;
            continue;
        }
        if (is_drawing(line)) {
            add_row(statements, line, number, after_gap, warnings);
        } else if (auto statement = to_statement(words, number)) {
            statements.push_back(std::move(*statement));
        } else if (statements.empty() && line.find('#') == std::string_view::npos) {
            warnings.push_back({number, "skipped as a title; // marks a comment"});
        } else {
            throw ParseError(
                number,
                quote(line) +
                    " is not a line of board, piece, pieces, turn, flip or spare, or a row drawn with # (a cell), "
                    ". (a hole) and ? (a spare cell)");
        }
        after_gap = false;
    }
    return statements;
}

}  // namespace dlx::tiling::detail
