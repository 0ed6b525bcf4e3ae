#pragma once

#include <string>
#include <string_view>

#include "dlx/error.hpp"
#include "formats/words.hpp"

namespace dlx::formats {

/// Names and single marks, whatever lines they are on. It reads no further than it is asked, so that the current
/// line is the one to blame.
class Tokens {
public:
    /// Lines that start with `comment` are passed over, beside the usual comments.
    Tokens(TextLines& lines, std::string_view marks, std::string_view comment = "|")
        : lines_(lines), marks_(marks), comment_(comment) {}

    /// Empty at the end.
    std::string_view peek() {
        rest_ = trim(rest_);
        if (rest_.empty() && next_uncommented(lines_, comment_)) rest_ = trim(lines_.text());
        if (rest_.empty() || is_mark(rest_.front())) return rest_.substr(0, 1);
        std::size_t end = 0;
        while (end < rest_.size() && !is_space(rest_[end]) && !is_mark(rest_[end])) ++end;
        return rest_.substr(0, end);
    }

    bool take(std::string_view token) {
        if (peek() != token) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    /// Like `take`, for a token that must be on the current line.
    bool take_here(std::string_view token) { return !trim(rest_).empty() && take(token); }

    std::string_view name(const char* wanted) {
        const std::string_view token = peek();
        if (token.empty()) throw Error(std::string("the file ends where ") + wanted + " should be");
        if (is_mark(token.front())) throw Error(std::string("expected ") + wanted + ", not " + quote(token));
        rest_.remove_prefix(token.size());
        return token;
    }

private:
    [[nodiscard]] bool is_mark(char letter) const { return marks_.find(letter) != std::string_view::npos; }

    TextLines& lines_;
    std::string_view marks_;
    std::string_view comment_;
    std::string_view rest_;
};

}  // namespace dlx::formats
