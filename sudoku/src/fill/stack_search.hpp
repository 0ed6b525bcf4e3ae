#pragma once

#include <cstdint>
#include <vector>

#include "common/budget.hpp"
#include "fill/candidates.hpp"
#include "fill/stack.hpp"

namespace dlx::sudoku::filling {

struct StackFilling {
    std::vector<StackPlacement> placements;
    /// About what it adds to the penalty.
    std::size_t faults = SIZE_MAX;
    /// Whether no filling has fewer.
    bool is_finished = false;
};

/// Fills a stack from its candidates, by the exact-cover library's local search. What is easy may take all of the
/// budget, and the rest `annealing_part` of it.
StackFilling search_stack(const Stack& stack, const Candidates& candidates, std::uint64_t seed, const Budget& budget,
                          double annealing_part);

}  // namespace dlx::sudoku::filling
