#include "common/decimal.hpp"
#include "common/text.hpp"
#include "dlx/formats.hpp"
#include "formats/readers.hpp"

namespace dlx {
namespace {

void append_name(std::string& text, const Problem& problem, Item item) {
    text += problem.name(item);
    if (!problem.name(item).empty()) return;
    std::string name = "i" + std::to_string(index(item));
    while (problem.find_item(name)) name += '_';
    text += name;
}

void append_items(std::string& text, const Problem& problem, bool primary) {
    for (std::size_t number = 0; number < problem.item_count(); ++number) {
        const auto item = static_cast<Item>(number);
        if (problem.is_primary(item) != primary) continue;
        const std::string& name = problem.name(item);
        const auto [low, high] = problem.multiplicity(item);
        // The reader would skip these at the start of the text, so "1|" goes before them.
        const bool hidden = text.empty() && (name.starts_with("//") || name.starts_with(byte_order_mark));
        if (!text.empty()) text += ' ';
        if (primary && low != high) text += std::to_string(low) + ":";
        if (primary && (low != 1 || high != 1 || hidden))
            text += (high == Multiplicity::any && low != high ? "any" : std::to_string(high)) + "|";
        append_name(text, problem, item);
    }
}

}  // namespace

std::string write_option(const Problem& problem, Option option, const ZeroOneProgram& program) {
    if (index(option) < program.variables.size()) return program.variables[index(option)];
    std::string text;
    for (const auto [item, colour] : problem.uses(option)) {
        if (!text.empty()) text += ' ';
        append_name(text, problem, item);
        if (colour != Colour::none) text += ":" + problem.name(colour);
    }
    if (problem.cost(option) != 0) text += " |" + cost_text(problem, problem.cost(option));
    // At the start of a line, that mark would be no part of the name.
    return text.starts_with(byte_order_mark) ? " " + text : text;
}

std::string write_problem(const Problem& problem) {
    std::string text;
    append_items(text, problem, true);
    if (text.empty()) throw Error("Knuth's format cannot express a problem without primary items");
    text += " |";
    append_items(text, problem, false);
    if (text.ends_with(" |")) text.resize(text.size() - 2);
    text += '\n';

    for (std::size_t number = 0; number < problem.option_count(); ++number) {
        const auto option = static_cast<Option>(number);
        if (problem.uses(option).empty()) throw Error("Knuth's format cannot express an option without items");
        text += write_option(problem, option);
        text += '\n';
    }
    if (!formats::is_plainly_knuth(text)) text.insert(0, std::string(formats::knuth_signature) + "\n");
    return text;
}

}  // namespace dlx
