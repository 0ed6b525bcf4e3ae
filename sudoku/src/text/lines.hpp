#pragma once

#include <cstddef>
#include <deque>
#include <iosfwd>
#include <optional>
#include <string_view>
#include <vector>

#include "text/line.hpp"

namespace dlx::sudoku::text {

/// The lines of a stream that are neither empty nor comments, with a view of those ahead. A line that is longer than
/// `max_line_length` comes in pieces, cut at blanks, which share its number.
///
/// Bulk input is read through `text` alone, which neither copies nor classifies.
class Lines {
public:
    explicit Lines(std::istream& in);

    /// The current line, or nothing at the end. It lasts until another line is asked for.
    std::optional<std::string_view> text();
    /// These two describe the line that `text` has returned.
    [[nodiscard]] std::size_t number() const { return ahead_.empty() ? number_ : ahead_.front().number; }
    [[nodiscard]] bool is_piece() const { return ahead_.empty() ? is_piece_ : ahead_.front().is(Line::Kind::overlong); }

    /// The line `distance` after the current one. It lasts until it is passed.
    const Line& peek(std::size_t distance = 0);
    /// Whether the stream has nothing at hand for that line, so that `peek` might wait. Those before it have been seen.
    bool is_silent(std::size_t distance = 0);
    /// Whether there is a current line that `text` would not wait for.
    bool is_at_hand() { return held_ || !ahead_.empty() || (tells_what_it_has_ && hold_next(false)); }

    /// These pass lines that have been looked at.
    void skip(std::size_t count = 1);
    Line take();
    std::vector<Line> take(std::size_t count);

    /// Passes the current line with all of its pieces.
    void skip_whole();
    /// Passes the rest of the input.
    void close();

private:
    bool hold_next(bool may_wait);
    std::optional<std::string_view> split_next();
    void refill();

    std::streambuf& source_;
    std::vector<char> buffer_;
    std::string_view unread_;  // Within `buffer_`.
    std::size_t scanned_ = 0;  // So much of `unread_` holds no line break.
    bool ended_ = false;
    bool tells_what_it_has_ = false;  // That of `std::cin` need not, and would always seem silent.
    bool after_return_ = false;       // A line feed that comes next belongs to the last line.
    bool is_cut_ = false;             // The last line goes on.
    std::size_t unwanted_ = 0;        // The number of a line whose remaining pieces are passed.

    std::deque<Line> ahead_;
    std::optional<std::string_view> held_;  // The line after those in `ahead_`, which the next three describe.
    std::size_t number_ = 0;
    std::size_t previous_ = 0;  // The number of the line before it.
    bool is_piece_ = false;
    std::size_t last_held_ = 0;
    std::size_t last_empty_ = 0;
};

}  // namespace dlx::sudoku::text
