#pragma once

#include <cstddef>
#include <deque>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "common/lines.hpp"
#include "text/line.hpp"

namespace dlx::sudoku::text {

/// The lines of a stream that are neither empty nor comments, with a view of those ahead. A line that is longer than
/// `max_line_length` comes in pieces, which share its number.
///
/// Bulk input is read through `text` alone, which neither copies nor classifies.
class Lines {
public:
    explicit Lines(std::istream& in);

    /// The current line, or nothing at the end. It lasts until another line is asked for.
    std::optional<std::string_view> text() {
        if (!ahead_.empty()) return ahead_.front().text;
        return is_held_ || hold_next(true) ? std::optional(stream_.text()) : std::nullopt;
    }
    /// These describe the line that `text` has returned, or that `is_silent` has not found.
    [[nodiscard]] std::size_t number() const { return ahead_.empty() ? stream_.number() : ahead_.front().number; }
    [[nodiscard]] bool is_piece() const {
        return ahead_.empty() ? stream_.is_piece() : ahead_.front().is(Line::Kind::overlong);
    }
    [[nodiscard]] bool after_empty_line() const {
        return ahead_.empty() ? last_empty_ > previous_ : ahead_.front().after_empty_line;
    }

    /// The line `distance` after the current one. It lasts until it is passed.
    const Line& peek(std::size_t distance = 0);
    /// Whether the stream has nothing at hand for that line, so that `peek` might wait. Those before it have been seen.
    bool is_silent(std::size_t distance = 0) {
        return !is_held_ && ahead_.size() <= distance && !hold_next(false) && !has_ended_;
    }

    /// Passes lines that have been looked at.
    void skip(std::size_t count = 1);
    /// Passes the rest of the input.
    void close();

private:
    bool hold_next(bool may_wait);
    void release();

    StreamLines stream_;
    std::deque<Line> ahead_;
    bool is_held_ = false;  // The stream's line comes after those in `ahead_`.
    bool has_ended_ = false;
    std::size_t previous_ = 0;  // These are numbers of lines.
    std::size_t last_empty_ = 0;
    std::size_t last_comment_ = 0;
};

}  // namespace dlx::sudoku::text
