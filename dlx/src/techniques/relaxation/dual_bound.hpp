#pragma once

#include <span>
#include <vector>

#include "techniques/relaxation/linear_program.hpp"
#include "techniques/relaxation/objective.hpp"
#include "techniques/relaxation/relaxation.hpp"

namespace dlx::detail {

/// The Lagrangian bound of a relaxation's prices, whatever they are. This is the only place where floating point
/// decides what may be pruned, so every figure is lowered by the most that rounding can have added to it.
///
/// A solution costs the reduced costs of its options, plus each item's price for each time that it is held. So it
/// costs at least the negative reduced costs, plus each price times the item's least (or, for a negative price,
/// greatest) multiplicity, plus the positive reduced costs of the options that it is known to hold.
class DualBound {
public:
    /// Proves nothing.
    DualBound() = default;

    /// Also sets every column's reduced cost.
    explicit DualBound(Relaxation& relaxation);

    /// The same for a program within some bounds. `reduced` gets a figure for each variable: what each unit of its
    /// distance from the lower bound adds, or, if that is negative, each unit from the upper bound.
    DualBound(const lp::Program& program, std::span<const lp::Interval> bounds, std::span<const double> prices,
              std::vector<double>& reduced);

    /// No way to complete the node costs less.
    [[nodiscard]] double bound() const { return bound_; }
    /// The same for those whose options have so much safe reduced cost between them.
    [[nodiscard]] Cost whole_bound(double reduced_cost = 0) const;

    /// Whether no way to complete the node costs `cutoff` or less.
    [[nodiscard]] bool exceeds(Cost cutoff) const { return gap(cutoff) < 0; }

    /// The options of a completion that costs `cutoff` or less have at most this much reduced cost between them.
    [[nodiscard]] double gap(Cost cutoff) const;

    /// How much holding an option with this reduced cost adds to the bound.
    [[nodiscard]] double safe_reduced_cost(double reduced) const {
        return reduced > error_ ? (reduced - error_) * shrink : 0;
    }

private:
    /// Makes up for the rounding in a sum of reduced costs, of which there are at most `max_options`.
    static constexpr double shrink = 1 - 1e-6;

    double bound_ = -static_cast<double>(unreachable);
    double error_ = 0;  // The most by which a reduced cost can be too high.
};

}  // namespace dlx::detail
