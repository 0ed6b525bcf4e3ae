#pragma once

#include <cstdint>
#include <vector>

#include "common/budget.hpp"
#include "dlx/problem.hpp"
#include "dlx/search.hpp"

namespace dlx::detail {

/// Solves a problem's linear relaxation to the end, each time from the basis of the time before. That pays where the
/// problem has only gained options since, and is right whatever has changed.
class OptimalRelaxation {
public:
    /// All figures are in the caller's sense, and in units of `Cost`. They are floating point, and prove nothing.
    struct Answer {
        /// `no_solution` if not even fractions of options make one. The prices then show why: only an option whose
        /// reduced cost is far on the good side can help. After `stopped`, the figures are those reached so far.
        Status status = Status::stopped;
        double cost = 0;
        /// By item. One that has colours has no single price, and gets 0.
        std::vector<double> prices;
        /// By option. A reduced cost is the cost less the prices, those of colours too. It is on the good side of 0
        /// only for an option that the relaxation would take more than once if it might, or that is never chosen.
        std::vector<double> reduced_costs;
        std::vector<double> values;
        /// Of the simplex method.
        std::uint64_t iterations = 0;
    };

    /// Stops when the budget has expired. It charges no work to it.
    Answer solve(const Problem& problem, bool maximize, const Budget& budget);

private:
    // The last basis: its options, and the items whose rows had room.
    std::vector<Option> basic_options_;
    std::vector<Item> basic_items_;
};

}  // namespace dlx::detail
