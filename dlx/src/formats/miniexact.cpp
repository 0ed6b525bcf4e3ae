#include <optional>

#include "formats/builder.hpp"
#include "formats/readers.hpp"
#include "formats/words.hpp"

namespace dlx::formats {
namespace {

constexpr std::string_view miniexact_marks = "<>[]:;";

/// An item of an option, as it is written.
struct Mention {
    std::string_view name;
    std::optional<std::string_view> colour;
};

std::uint32_t read_times(Words& words) {
    const std::string_view token = words.name("a multiplicity");
    const auto value = to_number<std::uint32_t>(token);
    if (!value) throw Error(quote(token) + " is not a multiplicity, as in name:2 or name:1;3, up to 4294967295");
    return *value;
}

void read_items(Words& words, Problem& problem) {
    if (!words.take("<")) throw Error("a miniexact file starts with '<' or with 'p xc'");
    while (!words.take(">")) {
        const std::string_view name = words.name("an item or '>'");
        Multiplicity times;
        if (words.take_here(":")) {
            times.low = read_times(words);
            times.high = words.take_here(";") || words.take_here(":") ? read_times(words) : times.low;
        }
        problem.add_primary(name, times);
    }
    if (!words.take("[")) return;
    while (!words.take("]")) problem.add_secondary(words.name("an item or ']'"));
}

bool at_option_end(Words& words) { return words.at_end() || words.peek() == ";"; }

/// Takes "$3" or "$ 3" off the end of an option. A name may hold the sign too, so one that is declared stays whole.
std::optional<Decimal> take_cost(Mention& mention, Words& words, const Problem& problem) {
    std::string_view& word = mention.colour ? *mention.colour : mention.name;
    const std::size_t sign = word.rfind('$');
    if (sign == std::string_view::npos || (mention.colour ? sign == 0 : problem.find_item(word).has_value())) return {};
    const bool is_apart = !mention.colour && sign + 1 == word.size();
    const std::string_view figure = is_apart ? words.name("a cost") : word.substr(sign + 1);
    const auto cost = to_decimal(figure);
    if (mention.colour && (!(cost || is_integer(figure)) || !at_option_end(words))) return {};
    if (!cost && sign > 0 && !problem.find_item(word.substr(0, sign)) && !mention.colour) return {};
    if (!cost) throw Error(quote(figure) + " is not a cost, which is a number of at most 19 digits, as in $3 or $2.75");
    if (!at_option_end(words)) throw Error("a cost ends its option, so ';' must follow it");
    word = word.substr(0, sign);
    return cost;
}

}  // namespace

bool may_be_miniexact(TextLines lines) { return may_be_dimacs(lines) || Words(lines, "", miniexact_marks).take("<"); }

ReadResult read_miniexact(TextLines& lines) {
    if (may_be_dimacs(lines)) return read_dimacs(lines);
    Builder builder(Format::miniexact);
    Words words(lines, "", miniexact_marks);
    read_items(words, builder.problem());
    while (!words.at_end()) {
        const std::size_t first_line = lines.number();
        std::size_t last_line = first_line;
        while (!at_option_end(words)) {
            last_line = lines.number();
            Mention mention{words.name("an item or ';'"), std::nullopt};
            if (words.take_here(":")) mention.colour = words.name("a colour");
            if (const auto cost = take_cost(mention, words, builder.problem())) builder.add_cost(*cost);
            if (!mention.name.empty()) builder.add_use(mention.name, mention.colour);
        }
        if (!words.take(";") && last_line > first_line) {
            throw ParseError(first_line, "the lines from here on could be one option or several; end each with ';'");
        }
        builder.end_option(first_line);
    }
    return builder.finish();
}

}  // namespace dlx::formats
