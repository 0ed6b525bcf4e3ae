#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/budget.hpp"
#include "fill/stack.hpp"

namespace dlx::sudoku::filling {

/// What it costs later stacks, as a logarithm of odds, if a digit takes a row of each tier.
inline constexpr std::array<float, 4> tier_costs{0, 0.48F, 1.12F, 2};

/// The rows of a slice that are open to a digit. Each tier includes the cheaper ones, and the last has them all.
using RowTiers = std::array<Rows, tier_costs.size()>;

struct StackFilling {
    std::vector<StackPlacement> placements;
    /// About what it adds to the penalty.
    std::size_t faults = SIZE_MAX;
};

/// Fills a stack by ejection chains, in the cheapest rows that the budget allows. `tiers` is by slice and then digit.
StackFilling search_stack(const Stack& stack, const OpenRows& open_rows, const std::vector<RowTiers>& tiers,
                          std::uint64_t seed, const Budget& budget);

}  // namespace dlx::sudoku::filling
