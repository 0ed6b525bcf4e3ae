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
#include "techniques/relaxation/granularity.hpp"
#include "techniques/relaxation/objective.hpp"

namespace dlx::detail {

/// The best solutions found so far, shared by all threads.
class Incumbents {
public:
    /// Keeps the cheapest solutions that the goal asks for. It and the objective must outlive this.
    Incumbents(const Goal& goal, const Objective& objective, const Granularity& granularity);

    [[nodiscard]] std::size_t wanted() const { return goal_.top; }
    /// The greatest cost that is still worth searching for. It never rises.
    [[nodiscard]] Cost cutoff() const { return cutoff_.load(std::memory_order_relaxed); }
    /// The greatest cost that is kept if it turns up. A gap does not lower it.
    [[nodiscard]] Cost dearest_kept() const { return dearest_kept_.load(std::memory_order_relaxed); }

    /// No solution that is still to be found costs less. It never falls.
    [[nodiscard]] Cost floor() const { return floor_.load(std::memory_order_relaxed); }
    void raise_floor(Cost floor);

    /// A solution may be offered more than once, and its options may come in any order.
    void offer(Cost cost, std::span<const Option> options);

    /// How many solutions were cheaper than all before them.
    [[nodiscard]] std::uint64_t records() const { return records_.load(std::memory_order_relaxed); }

    [[nodiscard]] std::optional<Solution> cheapest() const;

    /// Cheapest first.
    [[nodiscard]] std::vector<std::pair<Cost, Solution>> list() const;

private:
    const Goal& goal_;
    const Objective& objective_;
    Granularity granularity_;
    std::atomic<Cost> dearest_kept_;
    std::atomic<Cost> cutoff_;
    std::atomic<Cost> floor_ = -unreachable;
    std::atomic<std::uint64_t> records_ = 0;
    mutable std::mutex mutex_;
    std::set<std::pair<Cost, Solution>> kept_;
};

}  // namespace dlx::detail
