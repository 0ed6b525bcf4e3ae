#pragma once

#include <span>

#include "questions/best/incumbents.hpp"
#include "search/job.hpp"
#include "techniques/relaxation/dual_bound.hpp"
#include "techniques/relaxation/objective.hpp"
#include "techniques/relaxation/relaxation.hpp"

namespace dlx::detail {

/// A node's linear program and what it proves. It bounds every node below, and is the warm start for their own.
struct NodeLp {
    Relaxation relaxation;
    DualBound dual;
    /// The cost of the options chosen at the node.
    Cost spent = 0;

    /// No solution at or below the node costs less, if its further options have so much reduced cost.
    [[nodiscard]] Cost bound(double reduced_cost = 0) const { return spent + dual.whole_bound(reduced_cost); }
};

/// What all the searches for one answer share, in all threads.
struct SharedState {
    Job& job;
    const Objective& objective;
    Incumbents& incumbents;
    const NodeLp& root;
    bool is_covering = false;

    /// Hands in a solution, and ends the job if none can be better.
    void offer(Cost cost, std::span<const Option> options) const {
        incumbents.offer(cost, options);
        if (incumbents.floor() > incumbents.cutoff()) job.finish();
    }
    /// Likewise for the proof that every solution below this cost has been handed in.
    void raise_floor(Cost floor) const {
        incumbents.raise_floor(floor);
        if (incumbents.floor() > incumbents.cutoff()) job.finish();
    }

    /// Whether solutions may be sought outside the job's tasks. That would stray into other shards, and would show
    /// hooks a tree that is not the search's.
    [[nodiscard]] bool may_ignore_tasks() const { return job.settings().shard.count == 1 && !job.root().hooked(); }

    /// Whether an LP is so slow that the search would take long to reach its first solution.
    [[nodiscard]] bool is_large() const { return root.relaxation.size() > 100'000; }
};

}  // namespace dlx::detail
