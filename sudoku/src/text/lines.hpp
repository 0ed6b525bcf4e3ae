#pragma once

#include <cstddef>
#include <deque>
#include <iosfwd>
#include <optional>
#include <string_view>
#include <vector>

#include "text/line.hpp"

namespace dlx::sudoku::text {

/// The lines of a stream that are neither empty nor comments, with a view of those ahead.
///
/// Bulk input is read through `text` alone, which neither copies nor classifies.
class Lines {
public:
    explicit Lines(std::istream& in);

    /// The current line, or nothing at the end. It lasts until `peek` or `skip`.
    std::optional<std::string_view> text();
    /// These two describe the line that `text` has returned.
    [[nodiscard]] std::size_t number() const { return ahead_.empty() ? number_ : ahead_.front().number; }
    [[nodiscard]] bool after_gap() const { return ahead_.empty() ? after_gap_ : ahead_.front().after_gap; }

    /// The line `distance` after the current one. It lasts until it is skipped.
    const Line& peek(std::size_t distance = 0);

    /// Passes lines that have been looked at.
    void skip(std::size_t count = 1);

    /// Throws `ParseError`, and passes the line, if the current one is not text or is too long. What is not text ends
    /// the input.
    void check_readable();

private:
    bool hold_next();
    bool split_next(std::string_view& line);
    bool refill();

    std::streambuf& source_;
    std::vector<char> buffer_;
    std::string_view unread_;  // Within `buffer_`.
    bool ended_ = false;
    bool after_return_ = false;  // A line feed that comes next belongs to the last line.
    bool in_overlong_ = false;   // The rest of the last line is still to be passed.

    std::deque<Line> ahead_;
    std::optional<std::string_view> held_;  // The line after those in `ahead_`, which the next two describe.
    std::size_t number_ = 0;
    bool after_gap_ = false;
};

}  // namespace dlx::sudoku::text
