#include "text/lines.hpp"

#include <algorithm>
#include <istream>

#include "common/ignorable.hpp"

namespace dlx::sudoku::text {
namespace {

/// As in `#12 PUZZLE` and `#a,PUZZLE`, where the mark is no comment's.
bool is_numbered_puzzle(std::string_view line) {
    const Words words = words_of(line);
    return words.size() > 1 && trim(line).substr(1).starts_with(words[0]) && !looks_like_puzzle(words[0]) &&
           (is_digits(words[0]) || words[0].data()[words[0].size()] != ' ') && line.find("://") == std::string::npos &&
           std::ranges::any_of(words, looks_like_puzzle);
}

/// Enough tabs make an empty row of a spreadsheet, and not an empty line.
bool is_empty_line(std::string_view line) {
    return ignorable::is_blank(line) && std::ranges::count(line, '\t') + 1 < std::ptrdiff_t{shortest_row};
}

std::streambuf& buffer_of(std::istream& in) {
    if (!in) throw Error("the stream cannot be read");
    return *in.rdbuf();
}

}  // namespace

Lines::Lines(std::istream& in) : stream_(buffer_of(in), max_line_length) {}

const Line& Lines::peek(std::size_t distance) {
    static const Line end;
    while (ahead_.size() <= distance) {
        if (!is_held_ && !hold_next(true)) return end;
        Line& line = ahead_.emplace_back(classify(stream_.text(), stream_.is_piece()));
        line.number = stream_.number();
        line.after_gap = line.number > previous_ + 1;
        line.after_empty_line = last_empty_ > previous_;
        release();
    }
    return ahead_[distance];
}

void Lines::skip(std::size_t count) {
    for (; count > 0 && !ahead_.empty(); --count) ahead_.pop_front();
    if (count > 0) release();
}

void Lines::close() {
    ahead_.clear();
    is_held_ = false;
    has_ended_ = true;
}

void Lines::release() {
    is_held_ = false;
    previous_ = stream_.number();
}

bool Lines::hold_next(bool may_wait) {
    while (!has_ended_ && (may_wait || !stream_.would_wait())) {
        has_ended_ = !stream_.next();
        const std::string_view text = stream_.text();
        const std::size_t number = stream_.number();
        if (has_ended_ || number == last_comment_) continue;
        const bool is_usual = number == previous_ || (!text.empty() && (is_figure(text[0]) || text[0] == '.'));
        if (!is_usual && ignorable::is_comment(text, "#", "//") && !is_numbered_puzzle(text)) {
            last_comment_ = number;
        } else if (!is_usual && is_empty_line(text)) {
            last_empty_ = number;
        } else {
            return is_held_ = true;
        }
    }
    return false;
}

}  // namespace dlx::sudoku::text
