#include "cover/prices.hpp"

#include <strings.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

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

/// Of a spreadsheet's row, with the empty ones.
std::vector<std::string> fields_of(std::string_view line) {
    std::vector<std::string> fields(1);
    for (bool quoted = false; const char letter : line) {
        quoted = quoted != (letter == '"');
        if (!quoted && (letter == ',' || letter == ';' || letter == '\t')) {
            fields.emplace_back();
        } else {
            fields.back() += letter;
        }
    }
    return fields;
}

/// The columns of the items and of the prices, if a heading names both and has them in another order or among others.
std::optional<std::pair<std::size_t, std::size_t>> named_columns(std::string_view heading) {
    const std::vector<std::string> fields = fields_of(heading);
    const auto column = [&](const char* name) -> std::size_t {
        const auto is_it = [&](std::string_view field) {
            return strcasecmp(std::string(strip(field, " \"")).c_str(), name) == 0;
        };
        return std::ranges::find_if(fields, is_it) - fields.begin();
    };
    const std::pair columns(column("item"), column("price"));
    const bool is_usual = fields.size() == 2 && columns.first == 0;
    return is_usual || std::max(columns.first, columns.second) == fields.size() ? std::nullopt : std::optional(columns);
}

}  // namespace

std::map<Item, Decimal> read_prices(std::string_view text, const Problem& problem) {
    std::map<Item, Decimal> prices;
    std::optional<std::pair<std::size_t, std::size_t>> columns;
    std::string picked;
    std::size_t number = 0;
    for (std::string_view line : lines_of(text)) {
        ++number;
        if (!columns && prices.empty()) {
            if (columns = named_columns(line); columns) continue;
        } else if (const auto fields = fields_of(line);
                   columns && fields.size() > std::max(columns->first, columns->second)) {
            line = picked = fields[columns->first] + "," + fields[columns->second];
        }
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
        const auto price = to_decimal(figure);
        if (!price || price->units < 0 || price->units > max_total_cost) {
            throw ParseError(
                number, "a price is a number from 0 to " + std::to_string(max_total_cost) + ", not " + quote(figure));
        }
        if (!prices.emplace(*item, *price).second)
            throw ParseError(number, "item " + quote(name) + " has a price already");
    }
    if (prices.empty()) throw ParseError(1, "there is no line of an item and its price");
    return prices;
}

}  // namespace dlx::app
