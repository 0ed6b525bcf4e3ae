#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "dlx/why.hpp"

namespace dlx::arguments {

/// A number for each row of a system.
using Numbers = std::vector<std::int32_t>;

/// Linear constraints that every solution meets. A row is an item, and a column an option, taken from 0 to 1 times.
class System {
public:
    struct Row {
        Item item;
        std::uint32_t low;
        std::uint32_t high;

        [[nodiscard]] bool exact() const { return low == high; }
    };

    /// Row N is item N. There are no columns yet.
    explicit System(const Problem& problem);
    /// Only the rows of these items, which `whole` must have. Both are in ascending order.
    System(const System& whole, std::span<const Item> items);

    void reserve(std::size_t columns, std::size_t entries);
    void add_entry(std::uint32_t row) { entries_.push_back(row); }
    /// Makes a column of the entries since the last, if there are any.
    void end_column();

    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] std::uint32_t column_count() const { return starts_.size() - 1; }
    [[nodiscard]] std::size_t entry_count() const { return entries_.size(); }
    /// Its rows, of which there is at least one.
    [[nodiscard]] std::span<const std::uint32_t> column(std::uint32_t number) const {
        return {entries_.data() + starts_[number], entries_.data() + starts_[number + 1]};
    }

    [[nodiscard]] std::int64_t sum(std::uint32_t number, const Numbers& numbers) const {
        std::int64_t total = 0;
        for (const std::uint32_t row : column(number)) total += numbers[row];
        return total;
    }

    [[nodiscard]] Argument argument(const Numbers& numbers, std::uint32_t modulus) const;

private:
    std::vector<Row> rows_;
    std::vector<std::uint32_t> entries_;
    std::vector<std::uint32_t> starts_{0};
};

}  // namespace dlx::arguments
