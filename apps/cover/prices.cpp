#include "cover/prices.hpp"

#include "common/text.hpp"

namespace dlx::app {
namespace {

std::string_view strip(std::string_view text, std::string_view letters) {
    const std::size_t start = text.find_first_not_of(letters);
    if (start == std::string_view::npos) return {};
    return text.substr(start, text.find_last_not_of(letters) + 1 - start);
}

/// Names may hold commas and quotes, so these count as a spreadsheet's only if the name is otherwise unknown.
std::optional<Item> find_item(const Problem& problem, std::string_view name) {
    const auto item = problem.find_item(trim(name));
    return item ? item : problem.find_item(strip(name, " \t,;\""));
}

}  // namespace

std::map<Item, Cost> read_prices(std::string_view text, const Problem& problem) {
    std::map<Item, Cost> prices;
    std::size_t number = 0;
    for (std::string_view line : lines_of(text)) {
        ++number;
        line = trim(line);
        while (line.ends_with(',') || line.ends_with(';')) line.remove_suffix(1);
        const std::size_t gap = line.find_last_of(" \t,;");
        const std::string name(trim(line.substr(0, gap)));
        const std::string figure(gap == std::string_view::npos ? "" : strip(line.substr(gap + 1), "\""));
        const auto item = find_item(problem, name);
        const bool comment = line.empty() || line.starts_with('|') || line.starts_with('#') || line.starts_with("//");
        const bool heading = prices.empty() && figure.find_first_of("0123456789") == std::string::npos;
        if (!item && (comment || heading)) continue;

        if (!item) throw ParseError(number, "unknown item " + quote(name) + "; a line holds an item, then its price");
        if (!problem.is_primary(*item))
            throw ParseError(number, "item " + quote(name) + " is secondary, so it has no price");
        const auto price = to_number<Cost>(figure);
        if (!price || *price < 0 || *price > max_total_cost) {
            throw ParseError(number, "a price is a whole number from 0 to " + std::to_string(max_total_cost) +
                                         ", not " + quote(figure));
        }
        if (!prices.emplace(*item, *price).second)
            throw ParseError(number, "item " + quote(name) + " has a price already");
    }
    if (prices.empty()) throw ParseError(1, "there is no line of an item and its price");
    return prices;
}

}  // namespace dlx::app
