#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "fill/stack.hpp"
#include "fill/stack_search.hpp"
#include "fill/team.hpp"

namespace dlx::sudoku::filling {

/// While a grid is filled stack by stack, says in which rows a box should put its digits so that the rows left over
/// suit the hard stacks, which will have little choice.
///
/// It keeps a fractional filling of those stacks, in which a placement's probability is the product of a factor for its
/// cell, one for its digit in the column and one for its digit in the row. Scaling each factor by the inverse of its
/// item's total, as Sinkhorn does for matrices, moves the totals towards 1. A row that the hard stacks want thus gets a
/// low factor, which the others heed.
class Marginals {
public:
    /// Each stack prefers rows by their open columns, raised to its power. One with a power of 0
    /// is indifferent, and costs nothing. `stacks` and `open_rows` must outlive this.
    Marginals(std::span<const Stack> stacks, std::vector<int> powers, const OpenRows& open_rows);

    /// One round of scaling, when `next` is the first stack not yet filled.
    void refine(int next, const Budget& budget, Team& team);

    /// Ranks the open rows for the digits of a stack.
    void rank_rows(int next, std::vector<RowTiers>& tiers) const;

    /// How many columns are open to the digit in a row, each counted by its factors. The stack's power is above 0.
    [[nodiscard]] float openness(int stack, int row, int digit) const;

private:
    /// By row or digit, and then by column. They are 0 where nothing is lacking.
    struct Factors {
        std::vector<float> cells;
        std::vector<float> columns;
    };
    class Round;

    std::span<const Stack> stacks_;
    std::vector<int> powers_;
    const OpenRows& open_rows_;
    std::size_t side_;
    int stride_;
    std::vector<Factors> factors_;
    // By digit and then row, once there has been a round.
    std::vector<float> row_factors_;
    std::vector<float> row_totals_;
};

}  // namespace dlx::sudoku::filling
