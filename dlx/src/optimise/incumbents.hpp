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
#include "optimise/lattice.hpp"
#include "optimise/objective.hpp"

namespace dlx::detail {

/// The best solutions found so far, shared by all threads.
class Incumbents {
public:
    /// Keeps the `wanted` lightest solutions that weigh at most `ceiling`.
    Incumbents(std::size_t wanted, Weight ceiling, const Lattice& lattice)
        : wanted_(wanted), lattice_(lattice), ceiling_(lattice.at_most(ceiling)) {}

    /// The greatest weight that is still of interest. It never rises.
    [[nodiscard]] Weight ceiling() const { return ceiling_.load(std::memory_order_relaxed); }

    /// A solution may be offered more than once, and its options may come in any order.
    void offer(Weight weight, std::span<const Option> options);

    /// How many solutions were lighter than all before them.
    [[nodiscard]] std::uint64_t records() const { return records_.load(std::memory_order_relaxed); }

    [[nodiscard]] std::optional<Solution> lightest() const;

    /// Lightest first.
    [[nodiscard]] std::vector<std::pair<Weight, Solution>> list() const;

private:
    std::size_t wanted_;
    Lattice lattice_;
    std::atomic<Weight> ceiling_;
    std::atomic<std::uint64_t> records_ = 0;
    mutable std::mutex mutex_;
    std::set<std::pair<Weight, Solution>> kept_;
};

}  // namespace dlx::detail
