#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/budget.hpp"
#include "dlx/problem.hpp"
#include "engine/residual.hpp"
#include "techniques/relaxation/objective.hpp"

namespace dlx::detail {

/// The linear relaxation of what is left of a problem at one node, with an approximate solution of it and of its dual.
///
/// Coloured uses are left out but for cuts, as are items that can no longer be held too seldom or too often.
struct Relaxation {
    struct Row {
        Item item;
        /// How often the item must and may still be held.
        std::uint32_t low;
        std::uint32_t high;
        std::uint32_t options;
        /// Whether it is one of the `ColourCuts` of its item.
        bool is_cut = false;
    };

    struct Column {
        Option option;
        /// The column's rows are `entries[begin]` to `entries[end - 1]`.
        std::uint32_t begin;
        std::uint32_t end;
        double cost;
        /// The fraction of the option that the relaxed solution takes.
        double value;
        /// The cost less the prices of the rows.
        double reduced;
    };

    [[nodiscard]] std::span<const std::uint32_t> rows_of(const Column& column) const {
        return {entries.data() + column.begin, entries.data() + column.end};
    }

    [[nodiscard]] std::size_t size() const { return rows.size() + columns.size() + entries.size(); }

    std::vector<Row> rows;
    /// In a shuffled order, on which the speed of the `LpSolver` depends.
    std::vector<Column> columns;
    std::vector<std::uint32_t> entries;
    /// The dual values, one for each row.
    std::vector<double> prices;
    /// The augmented Lagrangian's penalty parameter: how far a price moves when its item goes uncovered for a sweep.
    double penalty = 1;
};

/// Relaxes what is `left` of a problem. All prices and values are 0. May throw `Budget::Expired`.
Relaxation relax(const Problem& problem, const Objective& objective, const Residual& left, std::uint64_t seed,
                 Budget& budget);

/// Cuts relaxations down to nodes further down the tree. Each thread has its own.
class Narrower {
public:
    explicit Narrower(const Problem& problem);

    /// Sets `narrow` to the part of `wide` that is `left`. Prices and values carry over, and cuts without a price go.
    void narrow(const Relaxation& wide, const Residual& left, Relaxation& narrow);

private:
    void keep_columns(const Relaxation& wide, std::span<const Option> live, Relaxation& narrow);
    void keep_rows(const Relaxation& wide, std::span<const Demand> demands, Relaxation& narrow);

    std::vector<std::uint8_t> is_live_;  // By option; all zero between calls.
    std::vector<Multiplicity> allowed_;  // By item; between calls, no limit for a primary one.
    // By row of the wide relaxation.
    std::vector<std::uint32_t> options_left_;
    std::vector<std::uint32_t> new_row_;
};

}  // namespace dlx::detail
