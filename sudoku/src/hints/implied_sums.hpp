#pragma once

/// A killer's innies and outies: what the cages leave of the sum of some houses.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hints/table.hpp"

namespace dlx::sudoku::hinting {

/// The digits of the innies, less those of the outies, make `total`.
struct ImpliedSum {
    /// Such as "row 1 and row 2".
    std::string houses;
    /// Cells within those houses, and cells outside them whose cages reach in.
    Cells innies;
    Cells outies;
    int total;
    /// Set by `tabulate`.
    std::optional<Table> table = {};

    /// Makes the table, unless there are still too many ways, or narrows it.
    void tabulate(const Matrix& matrix);
};

/// Those of a few cells, from the fewest.
std::vector<ImpliedSum> implied_sums(const Matrix& matrix, std::span<const Rule> rules);

/// Finds a sum that has a table and leaves no way to use some candidate.
std::optional<Step> find_by_sum(const Matrix& matrix, std::span<const ImpliedSum> sums);

}  // namespace dlx::sudoku::hinting
