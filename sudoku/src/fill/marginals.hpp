#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "dlx/sudoku/grid.hpp"
#include "fill/stack.hpp"
#include "fill/team.hpp"

namespace dlx::sudoku::filling {

/// The last stacks, whose rows are shared out in advance.
inline constexpr int planned_stacks = 4;

/// While a grid is filled stack by stack, says in which rows a box should put its digits so that the rows left over
/// suit the last stacks, which will have no choice.
///
/// It keeps a fractional filling of those stacks, in which a placement's probability is the product of a factor for its
/// cell, one for its digit in the column and one for its digit in the row. Scaling each factor by the inverse of its
/// item's total, as Sinkhorn does for matrices, moves the totals towards 1. The later a stack, the more sharply it
/// prefers rows with many open columns. A row that the last stacks want thus gets a low factor, which the others heed.
class Marginals {
public:
    /// `stacks` are those of `grid`, and must outlive this. The planned ones raise a row's openness to the power
    /// `sharpness`, up to 16. The higher that is, the more rounds it takes to settle.
    Marginals(const Grid& grid, std::span<const Stack> stacks, int sharpness);

    /// One round of scaling, when `next` is the first stack not yet filled.
    void refine(int next, const Budget& budget, Team& team);

    /// For each row of the band, the chance that the box in stack `next` should put the digit there. It is 0 just if
    /// the row holds the digit, or is known to have no room for it.
    void chances(int next, int band, int digit, std::span<float> by_row) const;

    /// How many columns are open to the digit in this row of one of the last stacks, each counted by its factors.
    [[nodiscard]] float openness(int stack, int row, int digit) const;

    [[nodiscard]] bool lacks(int row, int digit) const { return row_factors_[slot(digit, row)] != 0; }

    /// Notes that the row now holds the digit.
    void take(int row, int digit) { row_factors_[slot(digit, row)] = 0; }

private:
    /// The factors of one of the last stacks, laid out as in `Stack`. They are 0 where nothing is lacking.
    struct Factors {
        std::vector<float> cells;
        std::vector<float> columns;
    };
    class Round;

    [[nodiscard]] std::size_t slot(int digit, int row) const { return static_cast<std::size_t>(digit) * side_ + row; }
    [[nodiscard]] int first_modelled() const { return stacks_.size() - factors_.size(); }

    std::span<const Stack> stacks_;
    int sharpness_;
    int side_;
    std::vector<float> row_factors_;
    std::vector<float> row_totals_;
    std::vector<Factors> factors_;
};

}  // namespace dlx::sudoku::filling
