#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "dlx/error.hpp"
#include "formats/lines.hpp"

namespace dlx::formats {

/// The words of a text, whatever lines they are on.
class Words {
public:
    /// Lines that start with `comment` are passed over, beside the usual comments.
    explicit Words(Lines& lines, char comment = '|') : lines_(lines), comment_(comment) {}

    bool at_end() {
        rest_ = trim(rest_);
        while (rest_.empty() && lines_.next_uncommented()) {
            if (!trim(lines_.text()).starts_with(comment_)) rest_ = lines_.text();
        }
        return rest_.empty();
    }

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
    Lines& lines_;
    char comment_;
    std::string_view rest_;
};

/// Nothing is allocated on the word of a header that promises far more than the `whole` text could use.
inline void check_plausible(std::size_t promised, const char* things, Lines whole) {
    std::size_t room = 10'000;
    while (room < promised && whole.next()) room += whole.text().size();
    if (room < promised) {
        throw Error(std::to_string(promised) + " " + things + " are promised, far more than the file mentions");
    }
}

}  // namespace dlx::formats
