#include "techniques/arguments/words.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "dlx/formats.hpp"
#include "problem/describe.hpp"

namespace dlx::arguments {
namespace {

using detail::plural;
using std::to_string;

/// A name holds no blank, so none is like those of unnamed items.
std::string label(const Problem& problem, Item item) {
    return problem.name(item).empty() ? "[item " + to_string(index(item)) + "]" : problem.name(item);
}

/// As in "a, b and c", or "a, b and 7 other items".
std::string mention(const Problem& problem, std::span<const Item> items) {
    const auto word = [&](Item item) {
        const std::string name = label(problem, item);
        return name.find(',') == std::string::npos ? name : "'" + name + "'";
    };
    std::string text = word(items[0]);
    if (items.size() == 1) return text;
    if (items.size() > 2) text += ", " + word(items[1]);
    return text + " and " + (items.size() > 3 ? plural(items.size() - 2, "other item") : word(items.back()));
}

/// All of the items, after `heading`, on lines of a readable length.
std::string listing(const Problem& problem, std::string heading, std::span<const Item> items) {
    constexpr std::size_t width = 100;
    const std::size_t indent = heading.size();
    std::string text = std::move(heading);
    std::size_t line_start = 0;
    for (const Item item : items) {
        const std::string name = label(problem, item);
        if (item != items.front() && text.size() - line_start + name.size() >= width) {
            line_start = text.size() + 1;
            text += '\n' + std::string(indent, ' ');
        }
        text += ' ' + name;
    }
    return text + '\n';
}

std::string table_of_numbers(const Problem& problem, const Argument& argument) {
    std::map<std::int32_t, std::vector<Item>, std::greater<>> groups;
    std::size_t digits = 0;
    for (const auto [item, value] : argument.terms) {
        groups[value].push_back(item);
        digits = std::max(digits, to_string(value).size());
    }
    std::string text = argument.terms.size() == problem.item_count() ? "Give the items these numbers:\n"
                                                                     : "Give these items a number, and all others 0:\n";
    for (const auto& [value, items] : groups) {
        const std::string number = to_string(value);
        text += listing(problem, std::string(2 + digits - number.size(), ' ') + number + ":", items);
    }
    return text;
}

std::string remainder_in_words(const Problem& problem, const Argument& argument, std::int64_t needed) {
    const std::string multiple =
        argument.modulus == 2 ? "an even number" : "a multiple of " + to_string(argument.modulus);
    return "every option counts for " + multiple + ", but a solution must count for " + to_string(needed) + "\n" +
           table_of_numbers(problem, argument) + "The numbers in each option sum to " + multiple +
           ", and so do those in any choice of options.\nTo cover each item as often as it must be takes a total of " +
           to_string(needed) + ".\n";
}

std::string what_is_possible(const ArgumentCheck& totals) {
    const std::string surplus = to_string(totals.surplus);
    if (totals.allowed == 0) return "All the options together give only " + surplus + ".\n";
    const std::string allowed = "The negative items allow a total of " + to_string(totals.allowed);
    if (totals.surplus == 0) return allowed + ", and no option gives more than it takes from them.\n";
    return allowed + ".\nThe options that give more than they take from those add only " + surplus + ".\n";
}

std::string shortage_in_words(const Problem& problem, const Argument& argument, const ArgumentCheck& totals) {
    std::vector<Item> positive;
    std::vector<Item> negative;
    for (const auto [item, value] : argument.terms) (value > 0 ? positive : negative).push_back(item);
    const bool ones =
        std::ranges::all_of(argument.terms, [](Argument::Term term) { return std::abs(term.value) == 1; });
    const std::string needed = to_string(totals.needed);
    const std::string possible = to_string(totals.allowed + totals.surplus);

    std::string text = mention(problem, positive);
    const std::string times = totals.needed == 1 ? "once" : needed + " times";
    text += ones ? " must be covered " + times : " must count for " + needed;
    if (negative.empty()) {
        text += ", but the options allow at most " + possible;
    } else if (totals.surplus > 0) {
        text += ", but with the limits on " + mention(problem, negative) + " the options allow at most " + possible;
    } else {
        text += ", but " + mention(problem, negative) + (negative.size() == 1 ? " allows" : " allow") + " at most " +
                possible;
    }
    return text + "\n" + table_of_numbers(problem, argument) + "The positive items need a total of " + needed + ".\n" +
           what_is_possible(totals);
}

}  // namespace

std::string in_words(const Problem& problem, const Argument& argument, const ArgumentCheck& totals) {
    return argument.modulus == 0 ? shortage_in_words(problem, argument, totals)
                                 : remainder_in_words(problem, argument, totals.needed);
}

std::string in_words(const Problem& problem, const Conflict& conflict) {
    const std::vector<Item>& items = conflict.items;
    if (items.size() == 1) return label(problem, items[0]) + " cannot be covered, even if no other item need be\n";
    return mention(problem, items) + (items.size() == 2 ? " cannot both" : " cannot all") +
           " be covered, even if no other item need be\n" + listing(problem, " ", items) +
           (conflict.minimal ? "The set is minimal: without any one of them, the rest can be covered.\n" : "");
}

std::string in_words(const Problem& problem, const Clash& clash) {
    const std::string option = "the forced option '" + write_option(problem, clash.option) + "' ";
    if (clash.cause == Clash::forbidden) return option + "is also forbidden\n";
    if (clash.cause == Clash::no_primary_item) return option + "has no primary item\n";
    const bool is_banned = problem.multiplicity(clash.item).high == 0;
    return option + "holds " + label(problem, clash.item) +
           (is_banned ? ", which may not be covered\n" : ", for which the other forced options leave no room\n");
}

}  // namespace dlx::arguments
