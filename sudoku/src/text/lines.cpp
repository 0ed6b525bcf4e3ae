#include "text/lines.hpp"

#include <algorithm>
#include <cstring>
#include <istream>
#include <utility>

#include "common/text.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t chunk_size = 1 << 16;

/// Where the first line feed or carriage return is, or the size of `text`.
std::size_t line_end(std::string_view text) {
    const std::size_t feed = std::min(text.find('\n'), text.size());
    return std::min(text.substr(0, feed).find('\r'), feed);
}

bool is_empty_or_comment(std::string_view line) {
    if (!line.empty() && is_figure(line.front())) return false;
    const std::size_t start = line.find_first_not_of(" \t\f\x1A");
    // Enough tabs make an empty row of a spreadsheet.
    if (start == std::string_view::npos) return std::ranges::count(line, '\t') + 1 < std::ptrdiff_t{shortest_row};
    return line[start] == '#' || line.substr(start).starts_with("//");
}

std::streambuf& buffer_of(std::istream& in) {
    if (!in) throw Error("the stream cannot be read");
    return *in.rdbuf();
}

}  // namespace

Lines::Lines(std::istream& in) : source_(buffer_of(in)) {}

std::optional<std::string_view> Lines::text() {
    if (!ahead_.empty()) return ahead_.front().text;
    if (!held_) hold_next();
    return held_;
}

const Line& Lines::peek(std::size_t distance) {
    static const Line end;
    while (ahead_.size() <= distance) {
        if (!held_ && !hold_next()) return end;
        Line& line = ahead_.emplace_back(classify(held_.value_or("")));
        line.number = number_;
        line.after_gap = after_gap_;
        held_.reset();
    }
    return ahead_[distance];
}

void Lines::skip(std::size_t count) {
    for (; count > 0 && !ahead_.empty(); --count) ahead_.pop_front();
    if (count > 0) held_.reset();
}

void Lines::check_readable() {
    const Line::Kind kind = peek().kind;
    const std::size_t line = peek().number;
    if (kind == Line::Kind::overlong) {
        skip();
        throw ParseError(line, "the line is longer than " + std::to_string(max_line_length) + " bytes");
    }
    if (kind == Line::Kind::binary) {
        ahead_.clear();
        held_.reset();
        unread_ = {};
        ended_ = true;
        throw ParseError(line, "this is not UTF-8 text; save it as UTF-8 or ASCII");
    }
}

bool Lines::hold_next() {
    after_gap_ = false;
    for (std::string_view line; split_next(line); after_gap_ = true) {
        line = without_byte_order_mark(line);
        if (!is_empty_or_comment(line)) {
            held_ = line;
            return true;
        }
    }
    return false;
}

bool Lines::split_next(std::string_view& line) {
    for (std::size_t end = 0; !unread_.empty() || refill(); end = 0) {
        if (std::exchange(after_return_, false) && unread_.front() == '\n') {
            unread_.remove_prefix(1);
            continue;
        }
        do {
            end += line_end(unread_.substr(end));
        } while (end == unread_.size() && end <= max_line_length + byte_order_mark.size() && refill());

        line = unread_.substr(0, end);
        const bool is_whole = end < unread_.size();
        after_return_ = is_whole && unread_[end] == '\r';
        unread_.remove_prefix(end + (is_whole ? 1 : 0));
        if (std::exchange(in_overlong_, !is_whole)) continue;
        ++number_;
        return true;
    }
    return false;
}

/// Adds to `unread_` whatever the source has at hand, waiting only for the first byte, so that typed lines are seen.
bool Lines::refill() {
    ended_ = ended_ || source_.sgetc() == std::streambuf::traits_type::eof();
    if (ended_) return false;
    const std::size_t kept = unread_.size();
    const auto wanted = std::clamp<std::streamsize>(source_.in_avail(), 1, chunk_size);
    if (kept != 0 && unread_.data() != buffer_.data()) std::memmove(buffer_.data(), unread_.data(), kept);
    buffer_.resize(std::max(buffer_.size(), kept + wanted));
    unread_ = {buffer_.data(), kept + source_.sgetn(buffer_.data() + kept, wanted)};
    return true;
}

}  // namespace dlx::sudoku::text
