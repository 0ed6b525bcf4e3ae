#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>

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

/// Moves to the next line that is neither blank nor a comment. Those start with `|`, `//` or the format's own `marks`.
template <class... Marks>
bool next_uncommented(TextLines& lines, Marks... marks) {
    return lines.next_but([&](std::string_view line) {
        return ignorable::is_blank(line) || ignorable::is_comment(line, '|', "//", marks...);
    });
}

/// Gives `read` the lines of a text. For a plain `Error`, the one at which it left them gets the blame.
template <class Read>
auto read_blaming_line(std::string_view text, Read read) {
    TextLines lines(text);
    try {
        return read(lines);
    } catch (const ParseError&) {
        throw;
    } catch (const Error& error) {
        throw ParseError(lines.number(), error.what());
    }
}

/// Words and single `marks`, whatever lines they are on. It reads no further than it is asked, so that the current
/// line is the one to blame.
class Words {
public:
    /// Lines that start with one of the `comments` are passed over, beside the usual ones.
    explicit Words(TextLines& lines, std::string_view comments = "#", std::string_view marks = "")
        : lines_(lines), comments_(comments), marks_(marks) {}

    bool at_end() {
        while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
        return rest_.empty() && !next_line();
    }

    [[nodiscard]] std::string_view rest_of_line() const { return trim(rest_); }

    /// These are empty at the end.
    std::string_view peek() {
        if (at_end() || is_mark(rest_.front())) return rest_.substr(0, 1);
        std::size_t end = 1;
        while (end < rest_.size() && !is_space(rest_[end]) && !is_mark(rest_[end])) ++end;
        return rest_.substr(0, end);
    }
    std::string_view next() {
        const std::string_view word = peek();
        rest_.remove_prefix(word.size());
        return word;
    }

    bool take(std::string_view word) { return peek() == word && !next().empty(); }
    /// Like `take`, for a word that must be on the current line.
    bool take_here(std::string_view word) { return !rest_of_line().empty() && take(word); }

    /// The next word, which must be no mark.
    std::string_view name(const char* meaning) {
        const std::string_view word = next();
        if (word.empty()) throw Error(std::string("the file ends where ") + meaning + " should be");
        if (is_mark(word.front())) throw Error(std::string("expected ") + meaning + ", not " + quote(word));
        return word;
    }

    std::int64_t number(const char* meaning, std::int64_t low, std::int64_t high) {
        // Most of a large file is these, so they are parsed where they lie.
        if (std::int64_t value = 0; !at_end()) {
            const char* const last = rest_.data() + rest_.size();
            const auto [end, error] = std::from_chars(rest_.data() + (rest_.front() == '+' ? 1 : 0), last, value);
            if (error == std::errc() && (end == last || is_space(*end)) && low <= value && value <= high) {
                rest_ = {end, last};
                return value;
            }
        }
        throw Error(std::string(meaning) + " must be a whole number from " + std::to_string(low) + " to " +
                    std::to_string(high) + ", not " + quote(name(meaning)));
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
    bool next_line() {
        while (rest_.empty() && next_uncommented(lines_)) {
            rest_ = trim(lines_.text());
            if (comments_.find(rest_.front()) != std::string_view::npos) rest_ = {};
        }
        return !rest_.empty();
    }

    [[nodiscard]] bool is_mark(char letter) const { return std::ranges::find(marks_, letter) != marks_.end(); }

    TextLines& lines_;
    std::string_view comments_;
    std::string_view marks_;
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
