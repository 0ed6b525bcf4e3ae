#pragma once

#include <cstddef>
#include <vector>

#include "techniques/relaxation/cuts.hpp"
#include "techniques/relaxation/dual_bound.hpp"
#include "techniques/relaxation/dual_simplex.hpp"
#include "techniques/relaxation/linear_program.hpp"

namespace dlx::detail::lp {

/// Solves a program, and adds rounds of cuts to it for as long as they pay. It also narrows the bounds to what a
/// solution within the cutoff can have.
class CuttingPlanes {
public:
    /// The formulation has been through `presolve`, and must outlive it.
    explicit CuttingPlanes(Formulation& formulation);

    /// Goes on for about so much work, and returns whether it has ended. The cutoff never rises.
    bool advance(Ticks work, Cost cutoff);

    /// These are of the last program that was solved.
    [[nodiscard]] const DualBound& dual() const { return dual_; }
    [[nodiscard]] const std::vector<double>& reduced_costs() const { return reduced_; }
    [[nodiscard]] const Basis& basis() const { return basis_; }
    /// The cuts come after these.
    [[nodiscard]] std::size_t first_rows() const { return first_rows_; }
    /// What it took to solve without cuts.
    [[nodiscard]] Ticks first_work() const { return first_work_; }
    [[nodiscard]] Ticks work() const { return simplex_.work() + work_; }

private:
    [[nodiscard]] bool is_worth_a_round();
    void remove_slack_cuts();
    bool add_best(std::vector<Row> cuts);

    const Formulation& formulation_;
    Program& program_;
    std::size_t first_rows_;
    std::size_t first_entries_;
    DualSimplex simplex_;
    Basis basis_;
    DualBound dual_;
    std::vector<double> values_, prices_, reduced_;
    /// After each round.
    std::vector<double> objectives_;
    Ticks first_work_ = 0;
    Ticks work_ = 0;
};

/// What is left of a variable's bounds, if it may add no more than `gap` to the bound.
Interval narrowed(Interval bounds, double reduced_cost, double gap);

/// The objective at which the simplex method has surely passed a cutoff, for all its perturbed costs.
double simplex_limit(Cost cutoff);

}  // namespace dlx::detail::lp
