#pragma once

/// What can be concluded from `Implications`. Each search gives the step with the shortest proof, or the first that
/// adds no more than `enough` to its technique's rating. It gives up after a fixed amount of work, which no 9×9 grid
/// without rules takes.

#include <cstddef>
#include <optional>

#include "common/budget.hpp"
#include "hints/implications.hpp"

namespace dlx::sudoku::hinting {

struct ChainSearch {
    /// An alternating chain, of which one end is true. If `strong_links` is 0 it may have any number, and its length
    /// adds to its rating.
    [[nodiscard]] std::optional<Step> find_alternating(std::size_t strong_links) const;
    /// A supposition that leads to a clash; or something that follows from each option of an item, or from both the
    /// truth and the falsehood of one option.
    [[nodiscard]] std::optional<Step> find_forcing() const;

    Matrix& matrix;
    const Tables& tables;
    Reach reach;
    Rating enough;
    /// It is charged a node for each supposition. Both throw `Budget::Expired`.
    const Budget& budget;
};

}  // namespace dlx::sudoku::hinting
