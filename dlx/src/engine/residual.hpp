#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dlx/problem.hpp"

namespace dlx::detail {

/// A primary item that must be held `need` more times, and may be held `room` more times.
struct Demand {
    Item item;
    std::uint32_t need;
    std::uint32_t room;

    [[nodiscard]] bool exact() const { return need == 1 && room == 1; }
};

/// What is left of a problem after some choices, in the problem's own numbering. It is how engines hand over.
///
/// The options are those that agree with every choice so far, so secondary items need no state of their own.
/// An option's primary item that is not listed is redundant and can be ignored.
struct Residual {
    /// The primary items with room left. Among equally good items to branch on, the earlier wins.
    std::vector<Demand> items;
    /// In ascending order.
    std::vector<Option> options;
};

/// Whether the option holds a primary item, and none that may never be held.
bool is_choosable(const Problem& problem, Option option);

/// All primary items with room, and all choosable options.
Residual whole(const Problem& problem);

/// A residual as a problem of its own, with its items and options in the same order. With `scratch` of one number for
/// each item, it takes no longer than the residual is long.
Problem extract(const Problem& problem, const Residual& residual, std::span<std::uint32_t> scratch);

}  // namespace dlx::detail
