// miniexact's second form: `p xc PRIMARY SECONDARY`, then item numbers. 0 ends an option, -N colours an item,
// and $N is a cost.

#include <cstdint>
#include <string>

#include "formats/builder.hpp"
#include "formats/readers.hpp"
#include "formats/words.hpp"

namespace dlx::formats {
namespace {

bool take_problem_line(Words& words) {
    if (words.next() != "p") return false;
    const std::string_view kind = words.next();
    return kind == "xc" || kind == "xcc";
}

}  // namespace

bool may_be_dimacs(TextLines lines) {
    Words words(lines, "#c");
    return take_problem_line(words) && is_digits(words.next());
}

ReadResult read_dimacs(TextLines& lines) {
    const TextLines whole = lines;
    Builder builder(Format::miniexact);
    Words words(lines, "#c");
    take_problem_line(words);
    const std::int64_t primaries = words.number("the number of primary items", 0, max_items);
    const std::int64_t items = primaries + words.number("the number of secondary items", 0, max_items);
    if (const std::string_view extra = words.rest_of_line(); is_digits(extra)) {
        throw Error(quote(extra) + " follows the numbers of primary and secondary items");
    }
    check_plausible(items, "items", whole);
    builder.add_numbered_items(primaries);
    for (std::int64_t item = primaries + 1; item <= items; ++item)
        builder.problem().add_secondary(std::to_string(item));

    const auto next = [&] {
        while (!words.at_end() && words.rest_of_line().starts_with('$')) {
            const std::string_view word = words.next();
            builder.add_cost(read_cost(word == "$" ? words.next() : word.substr(1), word, "$3 or $2.75"));
        }
        return words.number("an item, a colour or the final 0", -INT32_MAX, items);
    };
    while (!words.at_end()) {
        const std::size_t line = lines.number();
        for (std::int64_t number = next(); number != 0;) {
            if (number < 0) throw Error("the colour " + std::to_string(number) + " follows no item");
            Use use(static_cast<Item>(number - 1));
            if (number = next(); number < 0) {
                use.colour = builder.problem().add_colour(std::to_string(-number));
                number = next();
            }
            builder.add_use(use);
        }
        builder.end_option(line);
    }
    return builder.finish();
}

}  // namespace dlx::formats
