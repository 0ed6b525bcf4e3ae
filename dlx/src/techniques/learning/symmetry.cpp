#include "techniques/learning/symmetry.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace dlx::detail::learning {
namespace {

constexpr Ticks ticks_per_step = 4'000'000;
// After so many steps on one group, the part that is known has to do.
constexpr unsigned most_steps_per_group = 30;

}  // namespace

Symmetry::Symmetry(const Formula& formula)
    : formula_(formula), propagator_(formula), tried_(formula.constraint_count()), ticks_(50 * formula.length()) {
    const auto literals = static_cast<Literal>(2 * formula.variable_count());
    for (Literal literal = 0; literal < literals; ++literal) graph_.add_vertex({VertexKind::option});
    for (Literal literal = 0; literal < literals; ++literal) {
        if (negation(literal) < literal) continue;
        const Vertex variable = graph_.add_vertex({VertexKind::secondary});
        graph_.add_edge(variable, literal);
        graph_.add_edge(variable, negation(literal));
    }
    for (std::size_t number = 0; number < formula.constraint_count(); ++number) {
        const Vertex constraint = graph_.add_vertex({VertexKind::primary, formula[number].least});
        for (const Literal literal : formula[number].literals) graph_.add_edge(constraint, literal);
    }
    graph_.finish();
}

std::vector<Literal> Symmetry::step() {
    const std::uint64_t before = steps_on_group_ == 0 ? 0 : labelling_.work();
    if (steps_on_group_++ == 0) labelling_.start(graph_, Labelling::Wanted::group);
    const bool is_whole = labelling_.advance(before + ticks_per_step / Labelling::ticks_per_work);
    ticks_ += 1 + (labelling_.work() - before) * Labelling::ticks_per_work;
    if (!is_whole && steps_on_group_ < most_steps_per_group) return {};
    steps_on_group_ = 0;

    Orbits orbits(2 * formula_.variable_count(), labelling_.generators());
    const bool open = !propagator_.refuted() && propagator_.propagate();
    std::vector<Literal> alike = open ? most_promising_class(orbits) : std::vector<Literal>();
    exhausted_ = alike.empty();
    // At most one of them is false. If another than the first is, a symmetry gives a model where the first is.
    if (!alike.empty()) alike.erase(alike.begin());
    for (const Literal literal : alike) {
        graph_.set_kind(literal, {VertexKind::forced});
        propagator_.fix(literal);
    }
    return alike;
}

// Open members of one "at most one" that lie in one orbit. It prefers those that leave the least choice, and then those
// that take part in the most constraints.
std::vector<Literal> Symmetry::most_promising_class(Orbits& orbits) {
    std::vector<Literal> best;
    std::pair<double, std::size_t> best_merit;
    std::size_t best_number = 0;
    std::vector<Literal> open;
    const auto orbit_of = [&](Literal literal) { return orbits.least(literal); };
    for (std::size_t number = 0; number < formula_.constraint_count(); ++number) {
        const Constraint constraint = formula_[number];
        if (tried_[number] || constraint.slack() != 1) continue;
        open.clear();
        for (const Literal literal : constraint.literals) {
            if (propagator_.value(literal) == Value::unknown) open.push_back(literal);
        }
        std::ranges::sort(open, {}, [&](Literal literal) { return std::pair(orbit_of(literal), literal); });
        for (auto at = open.begin(); at != open.end();) {
            const std::span alike(at, std::ranges::upper_bound(at, open.end(), orbit_of(*at), {}, orbit_of));
            const std::pair merit(static_cast<double>(alike.size()) / static_cast<double>(open.size()) +
                                      (open.size() < constraint.literals.size() ? 1e-3 / open.size() : 0),
                                  graph_.neighbours(*at).size());
            if (alike.size() > 1 && merit > best_merit) {
                best.assign(alike.begin(), alike.end());
                best_merit = merit;
                best_number = number;
            }
            at += std::ssize(alike);
        }
    }
    ticks_ += 20 * formula_.length();
    if (!best.empty()) tried_[best_number] = true;
    return best;
}

}  // namespace dlx::detail::learning
