#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/formats.hpp"

namespace dlx::formats {

/// Linear rows over options, as items. A row whose weights are all alike is one item. Any other takes helper items and
/// options, of which each choice that satisfies the row admits exactly one set, so solutions are counted once.
class LinearRows {
public:
    using Term = ZeroOneProgram::Term;
    using Sum = ZeroOneProgram::Row;

    /// Helper items that are about this option alone take its name.
    Option add_option(std::string_view name = {}, Cost cost = 0);
    void fix(Option option, bool is_chosen);
    /// Each option comes once. Neither the limits nor the sum of the weights' magnitudes pass `max_total_cost` + 1.
    void add_row(Sum row);

    /// Fills in the problem, which is empty so far, and the helper items.
    void finish(ReadResult& result);

private:
    struct Column {
        std::string name;
        Cost cost;
        std::vector<Item> items = {};
        std::optional<Option> opposite = {};
    };
    struct Line {
        std::string name;
        Multiplicity times;
        bool is_helper;
    };

    Item add_item(std::string_view name, Multiplicity times = {}, bool is_helper = true);
    void hold(Option option, Item item) { columns_[index(option)].items.push_back(item); }
    /// A new option that is chosen just when this one is not.
    Option add_complement(Option option);
    /// The same, but made only once.
    Option opposite(Option option);

    /// Makes the weights positive and coprime, and the lower limit at least 0. The rest take sums that are so.
    void make_positive(Sum& sum);
    void add_weighted(Sum sum);
    void add_copies(const Sum& sum);
    /// For weights of 1.
    void add_count(const Sum& sum, bool is_helper);
    /// Returns a sum of smaller weights, which reaches its `low` just when this one reaches `limit`. If it `is_exact`,
    /// this one may differ from `limit` only by whole steps of that one.
    Sum without_last_digit(const Sum& sum, std::int64_t limit, bool is_exact);

    std::vector<Column> columns_;
    std::vector<Line> lines_;
};

}  // namespace dlx::formats
