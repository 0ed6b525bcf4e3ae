#include "text/base64.hpp"

#include <bit>
#include <map>
#include <optional>
#include <utility>

#include "common/text.hpp"
#include "dlx/error.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::string_view base64_figures = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
constexpr int figure_width = 6;

/// lz-string is LZW in which a character is spelt out when it is first met. The codes of phrases follow these.
enum LzCode : std::uint32_t { narrow_character, wide_character, end_of_text, first_phrase };
constexpr int narrow_width = 8, wide_width = 16;
constexpr std::size_t longest_expansion = std::size_t{1} << 22;

int width_for(std::size_t highest) { return static_cast<int>(std::bit_width(highest)); }

std::string in_json(std::u16string_view text) {
    std::string json;
    for (const char16_t unit : text) {
        if (unit < 0x80) {
            json += static_cast<char>(unit);
            continue;
        }
        json += "\\u";
        for (int shift = 12; shift >= 0; shift -= 4) json += "0123456789abcdef"[unit >> shift & 15];
    }
    return json;
}

}  // namespace

Bits::Bits(Order order, std::string_view base64) : order_(order) {
    for (const char sign : base64.substr(0, base64.find_last_not_of('=') + 1)) {
        std::size_t value = base64_figures.find(sign);
        if (sign == '+' || sign == '-') value = base64_figures.size();
        if (sign == '/' || sign == '_') value = base64_figures.size() + 1;
        if (value == std::string_view::npos) throw Error(quote({&sign, 1}) + " is no figure of base 64");
        for (int bit = figure_width; bit-- > 0;) bits_.push_back((value >> bit & 1) != 0);
    }
}

std::uint32_t Bits::take(int width) {
    if (std::cmp_less(left(), width)) throw Error("the encoded text is cut short");
    std::uint32_t number = 0;
    for (int at = 0; at < width; ++at)
        number |= (bits_[taken_++] ? 1U : 0U) << (order_ == Order::lowest_first ? at : width - 1 - at);
    return number;
}

void Bits::put(std::size_t number, int width) {
    for (int at = 0; at < width; ++at)
        bits_.push_back((number >> (order_ == Order::lowest_first ? at : width - 1 - at) & 1) != 0);
}

std::string Bits::base64(std::string_view last_two) const {
    const std::string figures = std::string(base64_figures).append(last_two);
    std::string text;
    for (std::size_t first = 0; first < bits_.size(); first += figure_width) {
        std::size_t value = 0;
        for (std::size_t at = first; at < first + figure_width; ++at)
            value = 2 * value + (at < bits_.size() && bits_[at] ? 1 : 0);
        text += figures[value];
    }
    return text;
}

std::string lz_expanded(std::string_view base64) {
    Bits bits(Bits::Order::lowest_first, base64);
    std::u16string text;
    // Each phrase is a stretch of the text. One that is still being made runs one past its end.
    std::vector<std::pair<std::size_t, std::size_t>> phrases(first_phrase);
    std::optional<std::pair<std::size_t, std::size_t>> last;
    for (std::uint32_t code = 0; (code = bits.take(width_for(phrases.size() - (last ? 0 : 1)))) != end_of_text;) {
        const std::size_t start = text.size();
        if (code < end_of_text) {
            text += static_cast<char16_t>(bits.take(code == narrow_character ? narrow_width : wide_width));
            phrases.emplace_back(start, 1);
        }
        if (last) phrases.emplace_back(last->first, last->second + 1);
        if (code >= phrases.size()) throw Error("the encoded text is damaged");
        for (std::size_t at = 0; at < phrases[code].second; ++at) text += text[phrases[code].first + at];
        if (text.size() > longest_expansion) throw Error("the encoded text is too long");
        last.emplace(start, text.size() - start);
    }
    if (bits.left() > 4 * std::size_t{figure_width}) throw Error("something follows the encoded text");
    return in_json(text);
}

std::string lz_compressed(std::string_view json) {
    Bits bits(Bits::Order::lowest_first);
    std::map<std::string_view, std::size_t> codes;
    std::size_t next = first_phrase;
    std::string_view longer;  // The last phrase, with the character after it.
    const auto width = [&] { return width_for(next - (longer.empty() ? 1 : 0)); };
    while (!json.empty()) {
        std::size_t length = 0;
        while (length < json.size() && codes.contains(json.substr(0, length + 1))) ++length;
        bits.put(length == 0 ? std::size_t{narrow_character} : codes[json.substr(0, length)], width());
        if (length == 0) {
            bits.put(static_cast<unsigned char>(json.front()), narrow_width);
            codes[json.substr(0, ++length)] = next++;
        }
        if (!longer.empty()) codes.try_emplace(longer, next++);
        longer = json.substr(0, length + 1);
        json.remove_prefix(length);
    }
    bits.put(end_of_text, width());
    std::string text = bits.base64("+/");
    text.resize((text.size() + 3) / 4 * 4, '=');
    return text;
}

}  // namespace dlx::sudoku::text
