#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "problem/lists.hpp"
#include "techniques/learning/propagator.hpp"

namespace dlx::detail::learning {

/// Orbital fixing. If a symmetry of the formula turns one member of an "at most one" into another, then the second may
/// as well be false: of interchangeable colours or values, only the first need be tried. That loses models, but never
/// all of them.
///
/// Symmetries are automorphisms of the graph of literals and constraints. They are guessed by colour refinement, and
/// checked edge by edge. The formula must outlive this.
class Symmetry {
public:
    explicit Symmetry(const Formula& formula);

    /// Returns literals that may be fixed, given that all earlier ones were. It does a bounded amount of work.
    std::vector<Literal> step();
    /// Whether further steps would find nothing.
    [[nodiscard]] bool exhausted() const { return exhausted_; }
    [[nodiscard]] Ticks ticks() const { return ticks_; }

private:
    /// The literals, and then the constraints.
    using Node = std::uint32_t;
    /// Nodes of different labels are known to be unlike.
    using Labels = std::vector<std::uint64_t>;

    std::size_t count_classes(const Labels& labels);
    void refine(Labels& labels);
    Labels singled_out(Labels labels, Node node);
    std::vector<Literal> most_promising_class();
    bool maps_to(Literal source, Literal target, Labels to);
    bool is_automorphism(const std::vector<Node>& image);

    const Formula& formula_;
    Propagator propagator_;  // It only tells which literals are still worth fixing.
    FlatLists<Node> neighbours_;
    std::vector<std::uint32_t> kinds_;  // What an automorphism must preserve, besides the edges.
    Labels labels_;
    std::vector<bool> tried_;  // Of each constraint.
    unsigned failures_ = 0;
    bool exhausted_ = false;
    Ticks ticks_ = 0;
    Ticks deadline_ = 0;
};

}  // namespace dlx::detail::learning
