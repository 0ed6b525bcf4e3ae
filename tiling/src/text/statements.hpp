#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "common/lines.hpp"
#include "dlx/formats.hpp"

namespace dlx::tiling::detail {

/// A line of a drawing, or one that may turn out to be.
struct Row {
    enum class Kind {
        /// Only `#`, `?`, `.` and blanks, or `---`.
        signs,
        /// It holds more, such as names.
        words,
        /// These may be rows of names too, which shows once the names are known.
        title,
        comment,
    };

    Kind kind;
    std::size_t line;
    std::string_view text;

    [[nodiscard]] bool is_doubtful() const { return kind == Kind::title || kind == Kind::comment; }
};

/// A line that begins with a keyword, and the drawing below it. The views point into the text.
struct Statement {
    std::size_t line = 0;
    /// In lower case.
    std::string keyword;
    std::vector<std::string_view> words;
    std::vector<Row> drawing = {};
};

struct Script {
    /// The doubtful rows before the first statement that is not `grid`.
    std::vector<Row> preamble;
    std::vector<Statement> statements;
    /// Whether a board has its keyword. A drawing at the top needs none.
    bool names_board = false;
};

/// Drops empty lines, and comments that cannot be rows. Throws `ParseError`.
Script split_statements(std::string_view text, std::vector<Warning>& warnings);

/// Throws `ParseError` if a title could be a row, a mistyped statement or a rule, or names a size not among `sizes`.
void check_title(const Row& title, const std::set<std::string>& sizes);
[[noreturn]] void refuse_title(const Row& title);

bool begins_layer(std::string_view line);

/// Throws the `ParseError` for a line that is neither a statement nor a row.
[[noreturn]] void refuse_line(std::size_t number, std::string_view line, const std::string& more = "");

/// Throws `ParseError` unless the name is fit for `what`, such as "a piece".
void check_name(std::string_view name, const std::string& what, std::size_t line);

}  // namespace dlx::tiling::detail
