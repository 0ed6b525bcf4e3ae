// OR-Library's files. Set partitioning and `rail` list each option's items, and `scp` each item's options.

#include <vector>

#include "formats/builder.hpp"
#include "formats/readers.hpp"
#include "formats/words.hpp"

namespace dlx::formats {
namespace {

struct Sizes {
    std::int64_t items;
    std::int64_t options;
};

Sizes read_sizes(Words& words, TextLines whole, Format format, Builder& builder) {
    const Sizes sizes{words.number("the number of items", 1, max_items),
                      words.number("the number of options", 0, max_options)};
    check_plausible(sizes.items, "items", whole);
    builder.add_numbered_items(sizes.items, {1, format == Format::or_library ? 1 : Multiplicity::any});
    return sizes;
}

Decimal next_cost(Words& words) {
    const std::string_view word = words.name("an option's cost");
    return read_cost(word, word);
}

ReadResult read_by_option(TextLines& lines, Format format) {
    Builder builder(format);
    Words words(lines);
    const auto [items, options] = read_sizes(words, lines, format, builder);
    for (std::int64_t option = 0; option < options; ++option) {
        words.expect_more(option, options, "options");
        builder.add_cost(next_cost(words));
        const std::size_t line = lines.number();
        for (std::int64_t left = words.number("an option's size", 0, items); left > 0; --left) {
            builder.add_use(static_cast<Item>(words.number("an item", 1, items) - 1));
        }
        builder.end_option(line);
    }
    words.expect_end(options, "options");
    return builder.finish();
}

}  // namespace

bool may_be_or_library(TextLines lines) {
    Words words(lines);
    return is_digits(words.next()) && is_digits(words.next());
}

bool lacks_sizes(TextLines lines) {
    Words words(lines);
    words.next();
    std::int64_t options = to_number<std::int64_t>(words.next()).value_or(-1);
    for (; options >= 0 && next_uncommented(lines, '#'); --options) continue;
    return options == 0;
}

ReadResult read_or_library(TextLines& lines) { return read_by_option(lines, Format::or_library); }

ReadResult read_rail(TextLines& lines) { return read_by_option(lines, Format::rail); }

ReadResult read_scp(TextLines& lines) {
    struct Column {
        Decimal cost;
        std::size_t line;
        std::vector<Item> items = {};
    };
    Builder builder(Format::scp);
    Words words(lines);
    const auto [items, options] = read_sizes(words, lines, Format::scp, builder);
    std::vector<Column> columns;
    while (std::ssize(columns) < options) columns.push_back({next_cost(words), lines.number()});
    for (std::int64_t item = 0; item < items; ++item) {
        words.expect_more(item, items, "items");
        for (std::int64_t left = words.number("the number of an item's options", 0, options); left > 0; --left) {
            const std::int64_t option = words.number("an option", 1, options);
            std::vector<Item>& held = columns[option - 1].items;
            if (!held.empty() && held.back() == static_cast<Item>(item)) {
                throw Error("item " + std::to_string(item + 1) + " lists option " + std::to_string(option) + " twice");
            }
            held.push_back(static_cast<Item>(item));
        }
    }
    words.expect_end(items, "items");
    for (const Column& column : columns) {
        for (const Item item : column.items) builder.add_use(item);
        builder.add_cost(column.cost);
        builder.end_option(column.line);
    }
    return builder.finish();
}

}  // namespace dlx::formats
