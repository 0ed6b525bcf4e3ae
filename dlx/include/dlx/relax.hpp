#pragma once

/// The linear relaxation of a problem, in which a solution may take any fraction of an option. Any thread may call this
/// function.

#include <vector>

#include "dlx/search.hpp"

namespace dlx {

/// Where the simplex method ended: the `options` and the `items` whose variables are basic.
struct Basis {
    std::vector<Option> options;
    std::vector<Item> items;
};

/// What `relax` looks for.
struct RelaxGoal {
    /// Whether the highest cost is best, instead of the lowest.
    bool maximize = false;
    /// Any will do. That of an earlier answer saves most of the work, if the problem has only gained options since.
    Basis start = {};
};

/// The answer of `relax`. Its figures are floating point, in the units of a `Cost`, and right up to rounding.
struct RelaxResult {
    /// It is `no_solution` if not even fractions make one. Unless it is `solved`, only the basis and the statistics
    /// mean anything.
    Status status = Status::stopped;
    /// The cost of the relaxed solution, which no solution beats.
    double bound = 0;
    /// By item: the dual values. A new option can improve the bound only if its cost beats the sum of its items'
    /// prices. An item that has colours has no single price, and gets 0.
    std::vector<double> prices;
    /// By option: its cost less the prices, those of its colours too.
    std::vector<double> reduced_costs;
    /// By option: the fraction that is taken, from 0 to 1.
    std::vector<double> values;
    Basis basis;
    /// Its nodes, like those of a work limit, are iterations of the simplex method.
    Statistics statistics;
};

/// Solves the relaxation, on one thread. Takes no hooks, shard or checkpoints, and reports no progress.
[[nodiscard]] RelaxResult relax(const Problem& problem, const RelaxGoal& goal = {}, const Settings& settings = {});

}  // namespace dlx
