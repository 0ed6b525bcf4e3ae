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

bool is_comment(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t\f\x1A"), line.size()));
    return line.starts_with('#') || line.starts_with("//");
}

/// Enough tabs make an empty row of a spreadsheet, and not an empty line.
bool is_empty(std::string_view line) {
    return line.find_first_not_of(" \t\f\x1A") == std::string_view::npos &&
           std::ranges::count(line, '\t') + 1 < std::ptrdiff_t{shortest_row};
}

std::streambuf& buffer_of(std::istream& in) {
    if (!in) throw Error("the stream cannot be read");
    return *in.rdbuf();
}

}  // namespace

Lines::Lines(std::istream& in) : source_(buffer_of(in)) {}

std::optional<std::string_view> Lines::text() {
    if (!ahead_.empty()) return ahead_.front().text;
    if (!held_) hold_next(true);
    return held_;
}

const Line& Lines::peek(std::size_t distance) {
    static const Line end;
    while (ahead_.size() <= distance) {
        if (!held_ && !hold_next(true)) return end;
        Line& line = ahead_.emplace_back(classify(held_.value_or(""), is_piece_));
        line.number = number_;
        line.after_gap = number_ > previous_ + 1;
        line.after_empty_line = last_empty_ > previous_;
        held_.reset();
    }
    return ahead_[distance];
}

bool Lines::is_silent(std::size_t distance) {
    return !held_ && ahead_.size() <= distance && !hold_next(false) && !ended_;
}

void Lines::skip(std::size_t count) {
    for (; count > 0 && !ahead_.empty(); --count) ahead_.pop_front();
    if (count > 0) held_.reset();
}

Line Lines::take() { return std::move(take(1).front()); }

std::vector<Line> Lines::take(std::size_t count) {
    std::vector<Line> taken(count);
    for (Line& line : taken) {
        if (peek().is(Line::Kind::end)) break;
        line = std::move(ahead_.front());
        ahead_.pop_front();
    }
    return taken;
}

void Lines::skip_whole() {
    unwanted_ = number();
    while ((held_ || !ahead_.empty()) && number() == unwanted_) skip();
}

void Lines::close() {
    ahead_.clear();
    held_.reset();
    unread_ = {};
    ended_ = true;
}

bool Lines::hold_next(bool may_wait) {
    while (!ended_ || !unread_.empty()) {
        const std::optional<std::string_view> line = split_next();
        if (!line) {
            // Whoever has begun a line is going to finish it.
            if (!may_wait && tells_what_it_has_ && trim(unread_).empty() && source_.in_avail() == 0) return false;
            refill();
            continue;
        }
        const std::string_view text = without_byte_order_mark(*line);
        const bool is_usual = !text.empty() && (is_figure(text.front()) || text.front() == '.');
        if (!is_usual && is_comment(text)) unwanted_ = number_;
        if (!is_usual && is_empty(text)) last_empty_ = number_;
        if (number_ == unwanted_ || number_ == last_empty_) continue;
        previous_ = std::exchange(last_held_, number_);
        held_ = text;
        return true;
    }
    return false;
}

/// The next line or piece, if all of it has been read.
std::optional<std::string_view> Lines::split_next() {
    if (!unread_.empty() && std::exchange(after_return_, false) && unread_.front() == '\n') unread_.remove_prefix(1);
    std::size_t end = scanned_ += line_end(unread_.substr(scanned_));
    const bool is_too_long =
        end > max_line_length && without_byte_order_mark(unread_.substr(0, end)).size() > max_line_length;
    if (end == unread_.size() && !is_too_long && !ended_) return std::nullopt;
    if (is_too_long) end = std::min(unread_.find_last_of(" \t", max_line_length), max_line_length);

    const std::string_view line = unread_.substr(0, end);
    after_return_ = end < unread_.size() && unread_[end] == '\r';
    unread_.remove_prefix(std::min(end + 1, unread_.size()));
    scanned_ = 0;
    number_ += is_cut_ ? 0 : 1;
    is_piece_ = std::exchange(is_cut_, is_too_long) || is_too_long;
    return line;
}

/// Adds to `unread_` whatever the source has at hand, waiting only for the first byte, so that typed lines are seen.
void Lines::refill() {
    ended_ = ended_ || source_.sgetc() == std::streambuf::traits_type::eof();
    if (ended_) return;
    const std::size_t kept = unread_.size();
    const std::streamsize available = source_.in_avail();
    tells_what_it_has_ = available > 0;
    const auto wanted = std::clamp<std::streamsize>(available, 1, chunk_size);
    if (kept != 0 && unread_.data() != buffer_.data()) std::memmove(buffer_.data(), unread_.data(), kept);
    buffer_.resize(std::max(buffer_.size(), kept + wanted));
    unread_ = {buffer_.data(), kept + source_.sgetn(buffer_.data() + kept, wanted)};
}

}  // namespace dlx::sudoku::text
