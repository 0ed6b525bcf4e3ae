#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "dlx/search.hpp"
#include "optimise/granularity.hpp"
#include "optimise/objective.hpp"

namespace dlx::detail {

/// The best solutions found so far, shared by all threads.
class Incumbents {
public:
    /// Keeps the `wanted` cheapest solutions that cost at most `cutoff`.
    Incumbents(std::size_t wanted, Cost cutoff, const Granularity& granularity)
        : wanted_(wanted), granularity_(granularity), cutoff_(granularity.at_most(cutoff)) {}

    /// The greatest cost that is still of interest. It never rises.
    [[nodiscard]] Cost cutoff() const { return cutoff_.load(std::memory_order_relaxed); }

    /// A solution may be offered more than once, and its options may come in any order.
    void offer(Cost cost, std::span<const Option> options);

    /// How many solutions were cheaper than all before them.
    [[nodiscard]] std::uint64_t records() const { return records_.load(std::memory_order_relaxed); }

    [[nodiscard]] std::optional<Solution> cheapest() const;

    /// Cheapest first.
    [[nodiscard]] std::vector<std::pair<Cost, Solution>> list() const;

private:
    std::size_t wanted_;
    Granularity granularity_;
    std::atomic<Cost> cutoff_;
    std::atomic<std::uint64_t> records_ = 0;
    mutable std::mutex mutex_;
    std::set<std::pair<Cost, Solution>> kept_;
};

}  // namespace dlx::detail
