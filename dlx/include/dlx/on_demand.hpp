#pragma once

/// Partial cover of a problem that has too many options to write out.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {

/// An option, as the caller lists it.
struct ListedOption {
    /// The caller's name for it, which is the same under each of its items, and no other option's.
    std::uint64_t id = 0;
    /// As for `Problem::add_option`. They need last only for the call that receives them.
    std::span<const Use> uses;
    /// Not negative.
    Cost cost = 0;
};

/// Calls `receive` with every option that holds the primary item. It is asked about an item many times, always on the
/// caller's thread.
using OptionLister = std::function<void(Item item, const std::function<void(const ListedOption&)>& receive)>;

/// The answer of `partial` for options that are listed on demand. The other members are those of `PartialResult`.
struct OnDemandResult {
    Status status = Status::no_solution;
    /// The options of the cheapest choice found, in ascending order, and their cost plus the prices paid.
    std::optional<std::vector<std::uint64_t>> ids;
    Cost cost = 0;
    std::vector<Shortfall> uncovered;
    Cost bound = 0;
    Statistics statistics;
};

/// Finds a cheap partial cover. `items` has the items and colours, and no options.
///
/// If the options have up to about a million items between them, they are written out and searched exactly. Otherwise
/// memory stays in proportion to the choice, and a local search runs on one thread until a limit is reached or the
/// cost meets the bound. It may also end once it covers all that can be, and is then `stopped` if its options cost
/// anything. Of the settings it heeds the limits, the seed and the threads. Throws `Error` as `partial` and
/// `add_option` do, and for lists that it sees to disagree with their options' items. Exceptions must be able to pass
/// from `receive` through `list`.
[[nodiscard]] OnDemandResult partial(const Problem& items, const OptionLister& list, const PartialGoal& goal,
                                     const Settings& settings = {});

}  // namespace dlx
