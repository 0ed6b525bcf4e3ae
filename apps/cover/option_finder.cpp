#include "cover/option_finder.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "dlx/formats.hpp"

namespace dlx::app {
namespace {

/// An option's text, taken apart. It points into that text.
struct Spelling {
    explicit Spelling(std::string_view text) {
        for (const std::string_view word : split(text)) {
            const auto added = word.starts_with('|') ? to_number<Cost>(word.substr(1)) : std::nullopt;
            if (Cost sum = 0; added && !__builtin_add_overflow(cost.value_or(0), *added, &sum)) {
                cost = sum;
            } else {
                uses.push_back(word);
            }
        }
        std::ranges::sort(uses);
    }

    std::vector<std::string_view> uses;
    std::optional<Cost> cost;
};

/// Summed over an option's items, so that their order does not matter.
std::size_t hash_name(std::string_view name) { return std::hash<std::string_view>()(name); }

}  // namespace

OptionFinder::OptionFinder(const Problem& problem) : problem_(problem) {
    by_items_.reserve(problem.option_count());
    for (std::size_t number = 0; number < problem.option_count(); ++number) {
        std::size_t hash = 0;
        for (const auto [item, colour] : problem.uses(static_cast<Option>(number))) {
            hash += hash_name(colour == Colour::none ? problem.name(item)
                                                     : problem.name(item) + ":" + problem.name(colour));
        }
        by_items_.emplace(hash, static_cast<Option>(number));
    }
}

const std::vector<Option>& OptionFinder::find(std::string_view text) {
    const auto [entry, is_new] = found_.try_emplace(std::string(text));
    if (is_new) entry->second = search(text);
    return entry->second;
}

std::vector<Option> OptionFinder::search(std::string_view text) const {
    const Spelling wanted(text);
    std::size_t hash = 0;
    for (const std::string_view use : wanted.uses) hash += hash_name(use);

    std::vector<Option> found;
    for (auto [entry, end] = by_items_.equal_range(hash); entry != end; ++entry) {
        const Option option = entry->second;
        if (wanted.cost && *wanted.cost != problem_.cost(option)) continue;
        if (Spelling(write_option(problem_, option)).uses == wanted.uses) found.push_back(option);
    }
    // A text without a cost is first of all the option that is printed without one.
    std::ranges::sort(found, {}, [&](Option option) { return std::pair(problem_.cost(option) != 0, option); });
    return found;
}

}  // namespace dlx::app
