#include "techniques/learning/columns.hpp"

#include <utility>

namespace dlx::detail::learning {

bool can_be_chosen(const Problem& problem, Option option) {
    return std::ranges::any_of(problem.uses(option), [&](Use use) { return problem.is_primary(use.item); });
}

Columns::Columns(const Problem& problem)
    : problem_(problem),
      holders_(problem.item_count(),
               [&](auto add) {
                   for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
                       if (!can_be_chosen(problem, Option{option})) continue;
                       for (const Use use : problem.uses(Option{option})) add(index(use.item), Option{option});
                   }
               }),
      colours_(problem.item_count()),
      columns_(problem.item_count()),
      rows_(problem.item_count()),
      is_column_(problem.item_count()) {
    find_colours();
    find_columns();
    find_rows();
}

void Columns::find_colours() {
    // Most problems have few colours, and a word for each item tells which of those it has been given.
    constexpr std::uint32_t word_bits = 64;
    std::vector<std::uint64_t> seen(problem_.item_count());
    for (std::uint32_t option = 0; option < problem_.option_count(); ++option) {
        if (!can_be_chosen(problem_, Option{option})) continue;
        for (const Use use : problem_.uses(Option{option})) {
            const auto number = static_cast<std::uint32_t>(use.colour);
            const std::uint64_t bit = number < word_bits ? std::uint64_t{1} << number : 0;
            if (use.colour == Colour::none || (seen[index(use.item)] & bit) != 0) continue;
            seen[index(use.item)] |= bit;
            colours_[index(use.item)].push_back(use.colour);
        }
    }
    for (std::vector<Colour>& colours : colours_) {
        std::ranges::sort(colours);
        colours.erase(std::unique(colours.begin(), colours.end()), colours.end());
    }
}

void Columns::find_columns() {
    // An option is read once for each of its primary items. Columns only strengthen the formula, so some may be missed.
    auto credit = static_cast<std::int64_t>(10'000 + 8 * holders_.entry_count());
    std::vector<std::uint64_t> last_coloured(problem_.item_count());
    std::uint64_t reading = 0;
    for (std::uint32_t item = 0; item < problem_.item_count() && credit > 0; ++item) {
        if (problem_.multiplicity(Item{item}).low == 0) continue;
        std::vector<Item> columns;
        for (const Option option : holders_[item]) {
            const bool first = option == holders_[item].front();
            ++reading;
            for (const Use use : problem_.uses(option)) {
                --credit;
                if (use.colour == Colour::none) continue;
                last_coloured[index(use.item)] = reading;
                if (first) columns.push_back(use.item);
            }
            std::erase_if(columns, [&](Item column) { return last_coloured[index(column)] != reading; });
            if (columns.empty()) break;
        }
        for (const Item column : columns) {
            is_column_[index(column)] = true;
            credit -= static_cast<std::int64_t>(colours(column).size());
        }
        columns_[item] = std::move(columns);
    }
}

void Columns::find_rows() {
    std::vector<Colour> given(problem_.item_count());
    for (std::uint32_t item = 0; item < problem_.item_count(); ++item) {
        if (columns_[item].empty()) continue;
        rows_[item].reserve(holders_[item].size() * columns_[item].size());
        for (const Option option : holders_[item]) {
            for (const Use use : problem_.uses(option)) given[index(use.item)] = use.colour;
            for (const Item column : columns_[item]) rows_[item].push_back(rank({column, given[index(column)]}));
        }
    }
}

}  // namespace dlx::detail::learning
