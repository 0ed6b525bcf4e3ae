#include "text/words.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "common/text.hpp"
#include "text/marks.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::array<bool, 256> separators = [] {
    std::array<bool, 256> table{};
    for (const char character : std::string_view(" \t,;:|/!#+=[]{}()\"'")) table[character] = true;
    return table;
}();

}  // namespace

std::string in_ascii(std::string_view text) {
    if (text.find('\xE2') == std::string_view::npos && text.find('\xC2') == std::string_view::npos)
        return std::string(text);
    std::string plain;
    while (!text.empty()) {
        std::size_t size = 1;
        char character = text.front();
        if (text.starts_with(zero_width_space)) {
            text.remove_prefix(zero_width_space.size());
            continue;
        }
        if (text.starts_with(no_break_space) || text.starts_with("·")) {
            size = 2;
            character = text.starts_with(no_break_space) ? ' ' : '.';
        } else if (text.size() >= 3 && (text.starts_with("\xE2\x94") || text.starts_with("\xE2\x95"))) {
            size = 3;
            character = '+';
            if (std::string_view("│┃║┆┊").find(text.substr(0, size)) != std::string_view::npos) character = '|';
            if (std::string_view("─━═┄┈").find(text.substr(0, size)) != std::string_view::npos) character = '-';
        }
        plain += character;
        text.remove_prefix(size);
    }
    return plain;
}

std::string without_exponents(std::string text) {
    for (std::size_t sign = 0; (sign = text.find("+0", sign + 1)) != std::string::npos;) {
        if (text[sign - 1] != 'e' && text[sign - 1] != 'E') continue;
        const std::size_t start = text.find_last_of(" \t,;", sign) + 1;
        const std::size_t size = text.find_first_of(" \t,;", sign) - start;
        const double value = to_number<double>(std::string_view(text).substr(start, size)).value_or(0.5);
        if (std::abs(value) > 9999 || value != std::round(value)) break;
        text.replace(start, size, std::to_string(std::lround(value)));
        sign = start;
    }
    return text;
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view figures = text.substr(at + 1, 2);
        const char* const end = figures.data() + figures.size();
        unsigned code = 0;
        if (text[at] == '%' && figures.size() == 2 && std::from_chars(figures.data(), end, code, 16).ptr == end) {
            decoded += code < ' ' ? ' ' : static_cast<char>(code);
            at += 2;
        } else {
            decoded += text[at] == '+' ? ' ' : text[at];
        }
    }
    return decoded;
}

bool is_separator(char character) { return separators[static_cast<unsigned char>(character)]; }

Words words_of(std::string_view text) {
    Words words;
    for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
        while (end < text.size() && !is_separator(text[end])) ++end;
        if (end > start) words.push_back(text.substr(start, end - start));
    }
    return words;
}

std::vector<std::string> terms_of(std::string_view text) {
    std::vector<std::string> terms;
    char last = ' ';
    for (const char sign : text) {
        const bool goes_on = is_figure(sign) ? is_figure(last) : is_letter(last) && (sign >= 'a' || last < 'a');
        last = sign;
        if (!is_figure(sign) && !is_letter(sign)) continue;
        (goes_on ? terms.back() : terms.emplace_back()) += static_cast<char>(sign | 0x20);
    }
    return terms;
}

std::string folded(std::string_view name) {
    std::string letters;
    for (const char character : name) {
        if (character == '-' || character == '_' || character == '\'' || is_space(character)) continue;
        letters += is_letter(character) ? static_cast<char>(character | 0x20) : character;
    }
    return letters;
}

std::string_view before_comment(std::string_view text) {
    for (std::size_t at = 1; (at = text.find('#', at + 1)) != std::string_view::npos;) {
        const bool follows_word = is_letter(text[at - 2]) || (at > 2 && text.substr(at - 3, 2) == "o.");
        const bool is_number = follows_word && is_digits(text.substr(at + 1, 1));
        if (is_space(text[at - 1]) && !is_number) return text.substr(0, at - 1);
    }
    return text;
}

bool is_named(std::string_view word, std::initializer_list<std::string_view> names) {
    if (word.ends_with('s') || word.ends_with('S')) word.remove_suffix(1);
    const auto same = [](char written, char wanted) { return written == wanted || (written | 0x20) == wanted; };
    return std::ranges::any_of(names, [&](std::string_view name) { return std::ranges::equal(word, name, same); });
}

}  // namespace dlx::sudoku::text
