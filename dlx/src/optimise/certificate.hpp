#pragma once

#include <vector>

#include "optimise/objective.hpp"
#include "optimise/relaxation.hpp"

namespace dlx::detail {

/// What a relaxation's prices prove, whatever they are. This is the only place where floating point decides what may
/// be pruned, so every figure is lowered by the most that rounding can have added to it.
///
/// A solution weighs the reduced weights of its options, plus each item's price for each time that it is held. So it
/// weighs at least the negative reduced weights, plus each price times the item's least (or, for a negative price,
/// greatest) multiplicity, plus the positive reduced weights of the options that it is known to hold.
class Certificate {
public:
    /// Proves nothing.
    Certificate() = default;

    /// Also sets every column's reduced weight.
    explicit Certificate(Relaxation& relaxation);

    /// No way to complete the node weighs less.
    [[nodiscard]] double bound() const { return bound_; }
    [[nodiscard]] Weight whole_bound() const;

    /// Whether no way to complete the node weighs `room` or less.
    [[nodiscard]] bool exceeds(Weight room) const { return spare(room) < 0; }

    /// The options of a completion that weighs `room` or less have at most this much `surcharge` between them.
    [[nodiscard]] double spare(Weight room) const;

    /// How much holding an option with this reduced weight adds to the bound.
    [[nodiscard]] double surcharge(double reduced) const { return reduced > error_ ? (reduced - error_) * shrink : 0; }

private:
    /// Makes up for the rounding in a sum of surcharges, of which there are at most `max_options`.
    static constexpr double shrink = 1 - 1e-6;

    double bound_ = -static_cast<double>(unreachable);
    double error_ = 0;  // The most by which a reduced weight can be too high.
};

}  // namespace dlx::detail
