#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "dlx/error.hpp"

namespace dlx::formats {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

/// Removes the first word from `text` and returns it. It is empty if there is none.
constexpr std::string_view take_word(std::string_view& text) {
    std::size_t start = 0;
    while (start < text.size() && is_blank(text[start])) ++start;
    std::size_t end = start;
    while (end < text.size() && !is_blank(text[end])) ++end;
    const std::string_view word = text.substr(start, end - start);
    text.remove_prefix(end);
    return word;
}

/// The number that is the whole of `text`, if it is one and fits.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

/// A piece of the input as a message shows it.
inline std::string quote(std::string_view text) {
    constexpr std::size_t longest = 60;
    return "'" + std::string(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

/// Walks over the lines of a text that are not blank. They may end in LF, CRLF or CR.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    /// Moves to the next line, or returns false and stays.
    bool next() {
        for (std::size_t number = number_ + 1; !rest_.empty(); ++number) {
            std::size_t end = 0;
            while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') ++end;
            const std::string_view line = rest_.substr(0, end);
            rest_.remove_prefix(end);
            if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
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
    std::string_view rest_;
    std::string_view text_;
    std::size_t number_ = 0;
};

}  // namespace dlx::formats
