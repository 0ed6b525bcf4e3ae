#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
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

    /// Helper items that are about this option alone take its name, which must outlive this object.
    Option add_option(std::string_view name = {}, Cost cost = 0);
    void fix(Option option, bool is_chosen);
    /// Each option comes once. Neither the limits nor the sum of the weights' magnitudes pass `max_total_cost` + 1.
    void add_row(std::string_view name, std::vector<Term> terms, std::int64_t low, std::int64_t high);

    /// Fills in the problem, which is empty so far, and the helper items.
    void finish(ReadResult& result);

private:
    struct Column {
        std::string_view name;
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
    [[nodiscard]] std::string_view name_of(Option option) const { return columns_[index(option)].name; }
    /// The option that is chosen just when this one is not.
    Option opposite(Option option);

    // These take positive weights.
    bool add_diagram(std::string_view name, std::vector<Term> terms, std::int64_t low, std::int64_t high);
    std::vector<Term> add_adders(std::string_view name, std::span<const Term> terms);

    std::vector<Column> columns_;
    std::vector<Line> lines_;
};

}  // namespace dlx::formats
