#include "formats/builder.hpp"
#include "formats/readers.hpp"

namespace dlx::formats {
namespace {

/// The words of a text, whatever lines they are on.
class Words {
public:
    explicit Words(Lines& lines) : lines_(lines) {}

    bool at_end() {
        rest_ = trim(rest_);
        if (rest_.empty() && lines_.next_uncommented()) rest_ = lines_.text();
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

private:
    Lines& lines_;
    std::string_view rest_;
};

/// An item in no option leaves no solution, so a header that promises far more than the file could use is wrong.
void check_plausible(std::size_t items, Lines lines) {
    std::size_t room = 10'000;
    while (room < items && lines.next()) room += lines.text().size();
    if (room < items) throw Error(std::to_string(items) + " items are promised, far more than the file mentions");
}

}  // namespace

bool may_be_or_library(Lines lines) {
    Words words(lines);
    return is_digits(words.next()) && is_digits(words.next());
}

ReadResult read_or_library(Lines& lines) {
    Builder builder(Format::or_library);
    const Lines whole = lines;
    Words words(lines);
    const std::int64_t items = words.number("the number of items", 1, max_items);
    const std::int64_t options = words.number("the number of options", 0, max_options);
    check_plausible(items, whole);
    for (std::int64_t item = 1; item <= items; ++item) builder.problem().add_primary(std::to_string(item));

    for (std::int64_t option = 0; option < options; ++option) {
        if (words.at_end()) {
            throw Error(std::to_string(options) + " options are promised, but the file has " + std::to_string(option));
        }
        const Cost cost = words.number("an option's cost", -max_total_cost, max_total_cost);
        const std::size_t line = lines.number();
        for (std::int64_t left = words.number("an option's size", 0, items); left > 0; --left) {
            builder.add_use(static_cast<Item>(words.number("an item", 1, items) - 1));
        }
        builder.end_option(line, cost);
    }
    if (const std::string_view word = words.next(); !word.empty()) {
        throw Error(quote(word) + " follows the " + std::to_string(options) + " options that were promised");
    }
    return builder.finish();
}

}  // namespace dlx::formats
