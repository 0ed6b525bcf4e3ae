#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/state.hpp"
#include "problem/lists.hpp"
#include "search/root.hpp"
#include "techniques/relaxation/dual_bound.hpp"
#include "techniques/relaxation/dual_simplex.hpp"
#include "techniques/relaxation/formulation.hpp"

namespace dlx::detail {

/// What a branch, or a deduction, rules out.
struct Restriction {
    std::vector<Option> dropped = {};
    std::vector<Option> taken = {};
    std::vector<std::pair<lp::Variable, lp::Interval>> bounds = {};

    [[nodiscard]] std::size_t size() const { return dropped.size() + taken.size() + bounds.size(); }
};
/// From the root to a node.
using Restrictions = std::vector<std::shared_ptr<const Restriction>>;

/// A node of the branch and cut, held twice: as a `State`, which propagates, and as a linear program within the bounds
/// that this leaves. Costs are the program's.
class ProgramNode {
public:
    /// Both must outlive it.
    ProgramNode(const Root& root, const lp::Formulation& formulation);

    /// These return false at a dead end, after which only `go_to` is left.
    bool go_to(const Restrictions& path, const lp::Basis& basis);
    bool descend(std::shared_ptr<const Restriction> restriction);

    lp::DualSimplex::Status solve(Cost cutoff, Ticks work);
    /// What the simplex's prices prove.
    DualBound prove();
    /// What may be ruled out after that, given the gap to the cutoff.
    [[nodiscard]] Restriction fix_by_reduced_costs(double gap) const {
        return fix_by_reduced_costs(bounds_, reduced_, gap);
    }
    [[nodiscard]] Restriction fix_by_reduced_costs(std::span<const lp::Interval> bounds,
                                                   std::span<const double> reduced, double gap) const;
    /// Adds to a restriction that a variable is within these bounds, in terms of options where they can say it.
    void restrict(lp::Variable variable, lp::Interval bounds, Restriction& restriction) const;

    /// The objective that some work reaches below a restriction, or nothing if that is proved to pass the cutoff. It
    /// returns to the node as it was when `mark` was called.
    std::optional<double> probe(const Restriction& restriction, Cost cutoff, Ticks work);
    void mark() { simplex_.mark(); }

    /// The solution that whole values stand for, if there is one.
    std::optional<Solution> solution_at(std::span<const double> values);

    [[nodiscard]] const Restrictions& path() const { return path_; }
    [[nodiscard]] State& state() { return state_; }
    [[nodiscard]] const lp::DualSimplex& simplex() const { return simplex_; }
    [[nodiscard]] lp::Interval bounds(lp::Variable variable) const { return bounds_[variable]; }
    [[nodiscard]] std::span<const Option> options_of(lp::Variable column) const { return options_[column]; }
    [[nodiscard]] Ticks work() const;

private:
    bool apply(const Restriction& restriction);
    void undo_to(std::size_t levels);
    bool narrow(lp::Variable variable, lp::Interval bounds);
    bool follow_state(std::span<const lp::Variable> columns);
    bool tighten_simplex(const Restriction& restriction);

    const Root& root_;
    const lp::Program& program_;
    const std::vector<lp::Variable>& columns_;  // By option.
    FlatLists<Option> options_;                 // By column.
    std::vector<lp::Variable> all_columns_;

    State state_;
    std::size_t levels_ = 0;
    Restrictions path_;
    std::vector<std::size_t> levels_above_;  // By restriction.

    lp::DualSimplex simplex_;
    std::vector<lp::Interval> bounds_;
    /// The bounds as they were before each change since the simplex was last told.
    std::vector<std::pair<lp::Variable, lp::Interval>> changes_;
    std::size_t fixed_since_load_ = 0;
    bool needs_load_ = false;
    std::vector<std::int32_t> chosen_;  // By column; all 0 between calls.
    std::vector<double> prices_, reduced_;
    Ticks work_ = 0;
};

}  // namespace dlx::detail
