#pragma once

#include <span>

#include "optimise/certificate.hpp"
#include "optimise/incumbents.hpp"
#include "optimise/objective.hpp"
#include "optimise/relaxation.hpp"
#include "search/job.hpp"

namespace dlx::detail {

/// A node's relaxation and what it proves. It bounds every node below, and is where their own pricing starts.
struct Pricing {
    Relaxation relaxation;
    Certificate certificate;
    /// The weight of the options chosen at the node.
    Weight spent = 0;

    /// No solution at or below the node weighs less.
    [[nodiscard]] Weight bound() const { return spent + certificate.whole_bound(); }
};

/// What all the searches for one answer share, in all threads.
struct Campaign {
    Job& job;
    const Objective& objective;
    Incumbents& incumbents;
    const Pricing& root;

    /// Hands in a solution, and ends the job if none can be better.
    void offer(Weight weight, std::span<const Option> options) const {
        incumbents.offer(weight, options);
        if (root.bound() > incumbents.ceiling()) job.finish();
    }

    /// Whether solutions may be sought outside the job's tasks. That would stray into other shards, and would show
    /// hooks a tree that is not the search's.
    [[nodiscard]] bool may_roam() const { return job.settings().shard.count == 1 && !job.root().hooked(); }

    /// Whether pricing is so slow that the search would take long to reach its first solution.
    [[nodiscard]] bool is_large() const { return root.relaxation.size() > 100'000; }
};

}  // namespace dlx::detail
