#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "dlx/problem.hpp"
#include "problem/lists.hpp"

namespace dlx::detail::lp {

/// The columns of a program, and after them one for each row, which stands for its sum.
using Variable = std::uint32_t;

struct Interval {
    std::int32_t low = 0;
    std::int32_t high = 0;

    [[nodiscard]] bool is_fixed() const { return low == high; }
    friend bool operator==(Interval, Interval) = default;
};

/// In a row it names a column, and in a column a row.
struct Term {
    std::uint32_t index;
    std::int32_t coefficient;

    friend bool operator==(Term, Term) = default;
};

/// Of two rows' terms, each by ascending column.
inline std::vector<Term> difference(std::span<const Term> one, std::span<const Term> other) {
    std::vector<Term> terms;
    auto next = one.begin();
    for (const auto [column, coefficient] : other) {
        for (; next != one.end() && next->index < column; ++next) terms.push_back(*next);
        const std::int32_t own = next != one.end() && next->index == column ? next++->coefficient : 0;
        if (own != coefficient) terms.push_back({column, own - coefficient});
    }
    terms.insert(terms.end(), next, one.end());
    return terms;
}

struct Row {
    /// By ascending column.
    std::vector<Term> terms;
    Interval sum;
};

/// A linear program whose data are whole numbers, and whose variables are all bounded. No column is ever negative.
struct Program {
    [[nodiscard]] std::size_t column_count() const { return costs.size(); }
    [[nodiscard]] Variable sum_of(std::size_t row) const { return static_cast<Variable>(costs.size() + row); }

    /// Only before the first row.
    Variable add_column(Cost cost, std::int32_t most) {
        costs.push_back(cost);
        bounds.push_back({0, most});
        return static_cast<Variable>(costs.size() - 1);
    }
    void add_row(Row row) {
        rows.push_back(std::move(row.terms));
        bounds.push_back(row.sum);
    }
    /// Must follow any change to the rows.
    void index_columns() {
        columns = {column_count(), [&](auto add) {
                       for (std::uint32_t row = 0; row < rows.size(); ++row) {
                           for (const auto [column, coefficient] : rows[row]) add(column, Term{row, coefficient});
                       }
                   }};
    }

    std::vector<Cost> costs;
    std::vector<Interval> bounds;  // By variable.
    std::vector<std::vector<Term>> rows;
    FlatLists<Term> columns;
};

}  // namespace dlx::detail::lp
