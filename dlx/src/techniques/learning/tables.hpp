#pragma once

/// A *table* is an item to be covered once whose options hold nothing else but its columns: it only says which colours
/// go together. Some tables are better said by clauses about those colours, with no variable for a row.

#include <cstdint>
#include <vector>

#include "techniques/learning/columns.hpp"

namespace dlx::detail::learning {

/// Some of a table's two-valued columns (`mask`), with a rank for each (`bits`).
struct Cube {
    unsigned mask;
    unsigned bits;
};

struct Table {
    enum Form {
        none,
        pair,     ///< Two columns.
        boolean,  ///< A few columns of two colours.
        addition  ///< Three columns, and a row wherever the numbers of two colours add up to the third's, less
                  ///< `offset`.
    };

    Form form = none;
    /// If boolean: the cubes that match no row, and from which no column can be left out. Forbidding them all is arc
    /// consistent.
    std::vector<Cube> nogoods = {};
    std::int64_t offset = 0;
};

/// A table with a row twice has the form `none`, since clauses could not tell its two solutions apart.
Table table_of(Item item, const Problem& problem, const Columns& columns);

/// Whether each colour of a column stands in any of the item's rows.
std::vector<bool> ranks_in_rows(Item item, std::size_t column, const Columns& columns);

}  // namespace dlx::detail::learning
