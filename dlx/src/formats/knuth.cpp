#include <utility>

#include "formats/builder.hpp"
#include "formats/readers.hpp"
#include "formats/words.hpp"

namespace dlx::formats {
namespace {

constexpr auto npos = std::string_view::npos;

/// "2", "1:3" or "1:any".
Multiplicity read_multiplicity(std::string_view text, std::string_view word) {
    const std::size_t colon = text.find(':');
    const auto low = to_number<std::uint32_t>(text.substr(0, colon));
    const auto high = colon == npos                     ? low
                      : text.substr(colon + 1) == "any" ? Multiplicity::any
                                                        : to_number<std::uint32_t>(text.substr(colon + 1));
    if (!low || !high) {
        throw Error(quote(word) + " is not a multiplicity such as 2|name, 1:3|name or 1:any|name, up to 4294967295; " +
                    "the bar before the secondary items needs a blank beside it");
    }
    return {*low, *high};
}

void read_items(std::string_view line, Problem& problem) {
    bool secondary = false;
    const auto pass_bar = [&] {
        if (std::exchange(secondary, true)) throw Error("the line of items has a second lone bar");
    };
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
        // The bar may touch the name on one side of it, unless that makes it look like a multiplicity.
        if (word.starts_with('|')) {
            pass_bar();
            word.remove_prefix(1);
            if (word.empty()) continue;
        }
        const std::size_t bar = word.find('|');
        if (bar == npos) {
            secondary ? problem.add_secondary(word) : problem.add_primary(word);
        } else if (bar > 0 && bar + 1 == word.size() && word.find_first_not_of("0123456789:") < bar) {
            pass_bar();
            problem.add_primary(word.substr(0, bar));
        } else {
            const Multiplicity times = read_multiplicity(word.substr(0, bar), word);
            if (secondary) throw Error(quote(word) + " is secondary, so it cannot have a multiplicity");
            if (bar + 1 == word.size()) throw Error("a name must follow " + quote(word) + ", with no blank between");
            problem.add_primary(word.substr(bar + 1), times);
        }
    }
}

void read_option(const TextLines& lines, Builder& builder) {
    std::string_view line = lines.text();
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
        if (word.front() == '|') {
            builder.add_cost(read_cost(word.substr(1), word, "|5 or |2.75"));
        } else if (const std::size_t colon = word.find(':'); colon == npos) {
            builder.add_use(word, std::nullopt);
        } else {
            builder.add_use(word.substr(0, colon), word.substr(colon + 1));
        }
    }
    builder.end_option(lines.number());
}

}  // namespace

ReadResult read_knuth(TextLines& lines) {
    Builder builder(Format::knuth);
    while (lines.next_but(ignorable::is_blank)) {
        std::string_view line = lines.text();
        const std::string_view first = take_word(line);
        const bool has_items = builder.problem().item_count() > 0;
        if (first.starts_with('|')) {
            const std::string_view rest = first.substr(1);
            if (!has_items || !trim(line).empty() || !to_decimal(rest) || builder.problem().find_item(rest)) continue;
            throw Error(quote(first) + " could be a comment or a cost; move it to the line of its option");
        }
        // Two slashes start a comment, unless they start the name of an item.
        if (first.starts_with("//") && !(has_items && builder.problem().find_item(first.substr(0, first.find(':')))))
            continue;
        if (has_items) {
            read_option(lines, builder);
        } else {
            read_items(lines.text(), builder.problem());
        }
    }
    if (builder.problem().item_count() == 0) throw Error("there is no problem here: a line of items is missing");
    return builder.finish();
}

}  // namespace dlx::formats
