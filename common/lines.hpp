#pragma once

/// The lines of a user's text, numbered from 1. LF, CRLF and CR each end one, and a byte-order mark at the start of
/// one, where joining files leaves it, is no part of it.

#include <algorithm>
#include <cstddef>
#include <ios>
#include <streambuf>
#include <string>
#include <string_view>
#include <utility>

#include "common/text.hpp"

namespace dlx {

/// Only ASCII letters change.
inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

/// Where the first line of `text` ends. Searching block by block is quick, and stays linear whichever ends it has.
inline std::size_t line_length(std::string_view text) {
    constexpr std::size_t block_size = 256;
    for (std::size_t start = 0; start < text.size(); start += block_size) {
        const std::string_view block = text.substr(start, block_size);
        const std::size_t feed = block.find('\n');
        const std::size_t end = std::min(feed, block.substr(0, feed).find('\r'));
        if (end != std::string_view::npos) return start + end;
    }
    return text.size();
}

/// Walks over a text in memory. A copy is a bookmark.
class TextLines {
public:
    explicit TextLines(std::string_view text) : rest_(text) {}

    /// Moves to the next line, or returns false and stays.
    bool next() {
        if (rest_.empty()) return false;
        const std::size_t length = line_length(rest_);
        text_ = without_byte_order_mark(rest_.substr(0, length));
        rest_.remove_prefix(length);
        if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        ++number_;
        return true;
    }

    /// Moves to the next line that is not `unwanted`, or returns false and stays.
    template <class Predicate>
    bool next_but(Predicate unwanted) {
        for (TextLines ahead = *this; ahead.next();) {
            if (unwanted(ahead.text_)) continue;
            *this = ahead;
            return true;
        }
        return false;
    }

    /// Makes one line of all from here to the end of a `later` one, and takes its number.
    void extend_to(TextLines later) {
        later.text_ = {text_.data(), later.text_.data() + later.text_.size()};
        *this = later;
    }

    [[nodiscard]] std::string_view text() const { return text_; }
    /// It is 1 before the first line too, so that an empty text has a line to blame.
    [[nodiscard]] std::size_t number() const { return std::max<std::size_t>(number_, 1); }
    /// All that follows the current line.
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
    std::string_view text_;
    std::size_t number_ = 0;
};

/// The number of the line that holds the byte at `offset`.
inline std::size_t line_at(std::string_view text, std::size_t offset) {
    TextLines lines(text);
    while (lines.next() && text.size() - lines.rest().size() <= offset) continue;
    return lines.number();
}

/// Walks over a stream in bounded memory. It waits for no more than the line asked for, so typed lines are seen.
class StreamLines {
public:
    /// A line of more than `longest` bytes comes in pieces that share its number. They are cut after a blank where
    /// there is one, and together they are the whole line.
    StreamLines(std::streambuf& source, std::size_t longest) : source_(source), longest_(longest) {}

    /// Moves to the next line or piece, or returns false at the end.
    bool next() {
        while (!find_end()) refill();
        if (ended_ && unread().empty()) return false;
        const bool is_cut = scanned_ > longest_;
        // Without a blank, npos + 1 is 0.
        const std::size_t after_blank = is_cut ? unread().substr(0, longest_).find_last_of(" \t") + 1 : 0;
        text_ = unread().substr(0, after_blank > 0 ? after_blank : std::min(scanned_, longest_));
        start_ += text_.size();
        scanned_ -= text_.size();
        if (!is_cut && start_ < end_) after_return_ = buffer_[start_++] == '\r';
        const bool continues = std::exchange(goes_on_, is_cut);
        if (!continues) text_ = without_byte_order_mark(text_);
        number_ += continues ? 0 : 1;
        is_piece_ = continues || is_cut;
        return true;
    }

    /// It lasts until `next` or `would_wait` is called.
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::size_t number() const { return number_; }
    /// Whether the text is only a part of its line, and whether more of that line follows.
    [[nodiscard]] bool is_piece() const { return is_piece_; }
    [[nodiscard]] bool goes_on() const { return goes_on_; }

    /// Whether the source says how much it has at hand. That of `std::cin` need not.
    [[nodiscard]] bool tells_what_it_has() const { return tells_what_it_has_; }
    /// Whether such a source has nothing of another line at hand. Whoever has begun a line is going to finish it.
    bool would_wait() {
        while (!find_end()) {
            if (tells_what_it_has_ && trim(unread()).empty() && source_.in_avail() == 0) return true;
            refill();
        }
        return false;
    }

private:
    static constexpr std::streamsize chunk_size = 1 << 16;

    [[nodiscard]] std::string_view unread() const { return {buffer_.data() + start_, end_ - start_}; }

    /// Whether all of the next line or piece has been read.
    bool find_end() {
        if (start_ < end_ && std::exchange(after_return_, false) && buffer_[start_] == '\n') ++start_;
        scanned_ += line_length(unread().substr(scanned_));
        return scanned_ < unread().size() || scanned_ > longest_ || ended_;
    }

    void refill() {
        ended_ = source_.sgetc() == std::streambuf::traits_type::eof();
        if (ended_) return;
        const std::streamsize available = source_.in_avail();
        tells_what_it_has_ = available > 0;
        const auto wanted = std::clamp<std::streamsize>(available, 1, chunk_size);
        if (start_ > 0) std::string::traits_type::move(buffer_.data(), unread().data(), unread().size());
        end_ -= std::exchange(start_, 0);
        buffer_.resize(std::max(buffer_.size(), end_ + static_cast<std::size_t>(wanted)));
        end_ += static_cast<std::size_t>(source_.sgetn(buffer_.data() + end_, wanted));
    }

    std::streambuf& source_;
    std::size_t longest_;
    std::string buffer_;
    std::size_t start_ = 0;  // What is unread lies from here to `end_`.
    std::size_t end_ = 0;
    std::size_t scanned_ = 0;  // So much of it holds no line break.
    std::string_view text_;
    std::size_t number_ = 0;
    bool ended_ = false;
    bool tells_what_it_has_ = false;
    bool after_return_ = false;  // A line feed that comes next belongs to the last line.
    bool is_piece_ = false;
    bool goes_on_ = false;
};

}  // namespace dlx
