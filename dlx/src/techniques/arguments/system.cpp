#include "techniques/arguments/system.hpp"

namespace dlx::arguments {

System::System(const Problem& problem) {
    rows_.reserve(problem.item_count());
    for (std::uint32_t number = 0; number < problem.item_count(); ++number) {
        const auto [low, high] = problem.multiplicity(Item{number});
        rows_.push_back({Item{number}, low, high});
    }
}

System::System(const System& whole, std::span<const Item> items) {
    constexpr std::uint32_t dropped = ~0U;
    std::vector<std::uint32_t> places(whole.rows_.size(), dropped);
    for (std::size_t row = 0; row < places.size() && rows_.size() < items.size(); ++row) {
        if (whole.rows_[row].item != items[rows_.size()]) continue;
        places[row] = rows_.size();
        rows_.push_back(whole.rows_[row]);
    }
    for (std::uint32_t number = 0; number < whole.column_count(); ++number) {
        for (const std::uint32_t row : whole.column(number)) {
            if (places[row] != dropped) add_entry(places[row]);
        }
        end_column();
    }
}

void System::reserve(std::size_t columns, std::size_t entries) {
    starts_.reserve(columns + 1);
    entries_.reserve(entries);
}

void System::end_column() {
    if (entries_.size() > starts_.back()) starts_.push_back(entries_.size());
}

Argument System::argument(const Numbers& numbers, std::uint32_t modulus) const {
    Argument result{{}, modulus};
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (numbers[row] != 0) result.terms.push_back({rows_[row].item, numbers[row]});
    }
    return result;
}

}  // namespace dlx::arguments
