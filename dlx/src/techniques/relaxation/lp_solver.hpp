#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "techniques/relaxation/dual_bound.hpp"
#include "techniques/relaxation/relaxation.hpp"

namespace dlx::detail {

/// Improves a relaxation's primal values and dual prices together, by the augmented Lagrangian method.
///
/// A row's multiplier estimate is its price plus the penalty times its shortfall. A sweep of coordinate descent moves
/// each value in turn to where its option's cost equals the estimates, and then the prices follow the estimates. A
/// sweep is one pass over the matrix and starts well from a neighbouring node's values. Nothing here needs to be exact,
/// or even to converge: any prices give a valid `DualBound`.
class LpSolver {
public:
    /// `interrupted` is asked before each sweep.
    explicit LpSolver(std::function<bool()> interrupted) : interrupted_(std::move(interrupted)) {}

    /// Solves a new relaxation nearly to the end, unless it comes to exceed `cutoff`, and finds its penalty on the way.
    DualBound solve(Relaxation& relaxation, Cost cutoff);

    /// The same, from the values and prices that it has.
    DualBound solve_again(Relaxation& relaxation, Cost cutoff);

    /// Sweeps until the bound exceeds `cutoff` or seems unlikely to.
    DualBound refine(Relaxation& relaxation, Cost cutoff);

    /// Matrix entries visited so far.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    /// The primal and dual residuals of a sweep.
    struct Infeasibility {
        /// Summed squares: of how far each row fell short or went over, and of how much the values changed it.
        double primal = 0;
        double dual = 0;
        double worst_primal = 0;

        /// Near 1 at the penalty that converges fastest. Higher if prices should move more, lower if values should.
        [[nodiscard]] double balance() const;
    };
    /// Where the bound is heading, and by how much that may be wrong.
    struct Outlook {
        double likely = 0;
        double doubt = 0;
    };

    DualBound converge(Relaxation& relaxation, Cost cutoff);
    void start(const Relaxation& relaxation);
    Infeasibility run_round(Relaxation& relaxation);
    void set_row_penalties(const Relaxation& relaxation);
    void choose_active(Relaxation& relaxation);
    Infeasibility sweep(Relaxation& relaxation);
    double descend_coordinates(Relaxation& relaxation);
    [[nodiscard]] Outlook outlook(const Relaxation& relaxation, const Infeasibility& infeasibility) const;
    DualBound finish(Relaxation& relaxation);

    std::function<bool()> interrupted_;
    double penalty_ = 1;
    /// The bound does not rise with every round, so the best one is kept.
    DualBound best_;
    bool latest_is_best_ = true;
    // By row.
    std::vector<double> estimates_;
    std::vector<double> row_penalties_;  // How far the estimate moves for each unit of shortfall.
    std::vector<double> targets_;        // How often the row is meant to be held, from `low` to `high`.
    std::vector<double> best_prices_;
    /// The columns that have a value or may soon get one. Sweeps pass over the rest.
    std::vector<Relaxation::Column*> active_;
    std::uint64_t work_ = 0;
};

}  // namespace dlx::detail
