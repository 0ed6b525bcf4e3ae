#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/ignorable.hpp"
#include "common/lines.hpp"
#include "dlx/error.hpp"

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

inline std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

/// Moves to the next line that is neither blank nor a comment. Those start with `|`, `//` or the format's own `marks`.
template <class... Marks>
bool next_uncommented(TextLines& lines, Marks... marks) {
    return lines.next_but([&](std::string_view line) {
        return ignorable::is_blank(line) || ignorable::is_comment(line, '|', "//", marks...);
    });
}

/// The words of a text, whatever lines they are on.
class Words {
public:
    /// Lines that start with `comment` are passed over, beside the usual comments.
    explicit Words(TextLines& lines, char comment = '|') : lines_(lines), comment_(comment) {}

    bool at_end() {
        rest_ = trim(rest_);
        if (rest_.empty() && next_uncommented(lines_, '#', comment_)) rest_ = lines_.text();
        return rest_.empty();
    }

    [[nodiscard]] std::string_view rest_of_line() const { return trim(rest_); }

    /// Empty at the end.
    std::string_view next() { return at_end() ? rest_ : take_word(rest_); }

    std::int64_t number(const char* meaning, std::int64_t low, std::int64_t high) {
        const std::string_view word = next();
        if (word.empty()) throw Error(std::string("the file ends where ") + meaning + " should be");
        const auto value = to_number<std::int64_t>(word);
        if (!value || *value < low || *value > high) {
            throw Error(std::string(meaning) + " must be a whole number from " + std::to_string(low) + " to " +
                        std::to_string(high) + ", not " + quote(word));
        }
        return *value;
    }

    /// Throws if the text ends with only `found` of the `promised` things.
    void expect_more(std::int64_t found, std::int64_t promised, const char* things) {
        if (!at_end()) return;
        throw Error(std::to_string(promised) + " " + things + " are promised, but the file has " +
                    std::to_string(found));
    }

    void expect_end(std::int64_t promised, const char* things) {
        if (at_end()) return;
        throw Error(quote(next()) + " follows the " + std::to_string(promised) + " " + things + " that were promised");
    }

private:
    TextLines& lines_;
    char comment_;
    std::string_view rest_;
};

/// Nothing is allocated on the word of a header that promises far more than the `whole` text could use.
inline void check_plausible(std::size_t promised, const char* things, TextLines whole) {
    constexpr std::size_t leeway = 10'000;
    if (promised > leeway + whole.rest().size()) {
        throw Error(std::to_string(promised) + " " + things + " are promised, far more than the file mentions");
    }
}

}  // namespace dlx::formats
