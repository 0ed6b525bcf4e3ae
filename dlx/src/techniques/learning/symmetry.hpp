#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "symmetry/labelling.hpp"
#include "techniques/learning/propagator.hpp"

namespace dlx::detail::learning {

/// Orbital fixing. If a symmetry of the formula turns one member of an "at most one" into another, then the second may
/// as well be false: of interchangeable colours or values, only the first need be tried. That loses models, but never
/// all of them.
///
/// Symmetries are automorphisms of the graph of literals and constraints. The formula must outlive this.
class Symmetry {
public:
    explicit Symmetry(const Formula& formula);

    /// Returns literals that may be fixed, given that all earlier ones were. It does a bounded amount of work.
    std::vector<Literal> step();
    /// Whether further steps would find nothing.
    [[nodiscard]] bool exhausted() const { return exhausted_; }
    [[nodiscard]] Ticks ticks() const { return ticks_; }

private:
    std::vector<Literal> most_promising_class(Orbits& orbits);

    const Formula& formula_;
    Propagator propagator_;  // It only tells which literals are still worth fixing.
    Graph graph_;            // The literals come first.
    Labelling labelling_;
    unsigned steps_on_group_ = 0;
    std::vector<bool> tried_;  // Of each constraint.
    bool exhausted_ = false;
    Ticks ticks_ = 0;
};

}  // namespace dlx::detail::learning
