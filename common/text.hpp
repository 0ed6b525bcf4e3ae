#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace dlx {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
inline constexpr std::string_view no_break_space = "\xC2\xA0";
inline constexpr std::string_view zero_width_space = "\xE2\x80\x8B";

constexpr std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

constexpr bool is_space(char letter) { return letter == ' ' || letter == '\t'; }

/// Without spaces and tabs at either end. An empty result still points into the text.
constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    return text;
}

/// Removes the first line from `text`, and returns it without its LF, CRLF or CR.
constexpr std::string_view take_line(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(end);
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    return line;
}

/// Every line of a user's file, so that line N is at N - 1.
inline std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (text = without_byte_order_mark(text); !text.empty();) lines.push_back(take_line(text));
    return lines;
}

/// The non-empty pieces of `text` between any of the `separators`.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t\r") {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (end > start) pieces.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return pieces;
}

constexpr bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whether `text` is a whole number of any size.
constexpr bool is_integer(std::string_view text) { return is_digits(text.substr(text.starts_with('-') ? 1 : 0)); }

/// The number that is the whole of `text`, if it is one and fits.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

/// Not every standard library has `from_chars` for a double.
template <>
inline std::optional<double> to_number<double>(std::string_view text) {
    if (text == "inf") return std::numeric_limits<double>::infinity();
    if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    static const locale_t classic = newlocale(LC_ALL_MASK, "C", nullptr);
    const std::string whole(text);
    char* end = nullptr;
    const double number = strtod_l(whole.c_str(), &end, classic);
    return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

inline void replace_all(std::string& text, std::string_view old, std::string_view with) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size()) {
        text.replace(at, old.size(), with);
    }
}

/// A piece of the input as a message shows it: its start, in quotes and on one line.
inline std::string quote(std::string_view text) {
    constexpr std::size_t longest = 100;
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    std::string shown(text.substr(0, longest));
    for (char& letter : shown) {
        if (letter == '\t' || letter == '\r' || letter == '\n') letter = ' ';
        if (static_cast<unsigned char>(letter) < ' ' || letter == 0x7F) letter = '?';
    }
    // Text pasted from a web page often holds these, and they would be the invisible cause of the message.
    replace_all(shown, no_break_space, "<no-break space>");
    replace_all(shown, zero_width_space, "<zero-width space>");
    return "'" + shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace dlx
