#pragma once

#include "optimise/objective.hpp"
#include "search/root.hpp"

namespace dlx::detail {

/// Evenly spaced weights that include every solution's, so that bounds may be rounded to them.
///
/// For example, pentominoes leave 1, 6, 11... squares of a board of 121 uncovered, and never 0 or 5.
class Lattice {
public:
    Lattice(const Root& root, const Objective& objective);

    /// The nearest of the weights in each direction. Arguments and results are held within ±`unreachable`.
    [[nodiscard]] Weight at_most(Weight weight) const;
    [[nodiscard]] Weight at_least(Weight weight) const;

private:
    bool find(const Root& root, const Objective& objective, std::span<const Demand> shifted);

    Weight anchor_ = 0;
    Weight stride_ = 0;
};

}  // namespace dlx::detail
