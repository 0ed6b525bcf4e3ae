#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "common/text.hpp"

namespace dlx::formats {

/// Removes the first word from `text` and returns it. It is empty if there is none.
constexpr std::string_view take_word(std::string_view& text) {
    std::size_t start = 0;
    while (start < text.size() && is_space(text[start])) ++start;
    std::size_t end = start;
    while (end < text.size() && !is_space(text[end])) ++end;
    const std::string_view word = text.substr(start, end - start);
    text.remove_prefix(end);
    return word;
}

/// Walks over the lines of a text that are not blank.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    /// Moves to the next line, or returns false and stays.
    bool next() {
        for (std::size_t number = number_ + 1; !rest_.empty(); ++number) {
            const std::string_view line = rest_.substr(0, line_length());
            rest_.remove_prefix(line.size());
            take_line(rest_);
            if (trim(line).empty()) continue;
            text_ = line;
            number_ = number;
            return true;
        }
        return false;
    }

    /// Like `next`, but also passes over lines that start with `|`, `//` or `#`.
    bool next_uncommented() {
        while (next()) {
            const std::string_view line = trim(text_);
            // A spreadsheet's errors, such as #REF! and #N/A, must not make a row vanish.
            const bool hashed = line.starts_with('#') && !(line.size() > 1 && line[1] >= 'A' && line[1] <= 'Z');
            if (!hashed && !line.starts_with('|') && !line.starts_with("//")) return true;
        }
        return false;
    }

    [[nodiscard]] std::string_view text() const { return text_; }
    /// From 1, also in a text without lines.
    [[nodiscard]] std::size_t number() const { return number_ == 0 ? 1 : number_; }

private:
    // Each format that is tried reads the first line again, and it may be huge. Searching block by block is quick, and
    // stays linear whichever line ends the text has.
    [[nodiscard]] std::size_t line_length() const {
        constexpr std::size_t block_size = 256;
        for (std::size_t start = 0; start < rest_.size(); start += block_size) {
            const std::string_view block = rest_.substr(start, block_size);
            const std::size_t feed = block.find('\n');
            const std::size_t end = std::min(feed, block.substr(0, feed).find('\r'));
            if (end != std::string_view::npos) return start + end;
        }
        return rest_.size();
    }

    std::string_view rest_;
    std::string_view text_;
    std::size_t number_ = 0;
};

}  // namespace dlx::formats
