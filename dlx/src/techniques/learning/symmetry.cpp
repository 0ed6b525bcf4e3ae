#include "techniques/learning/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "common/hash.hpp"

namespace dlx::detail::learning {
namespace {

constexpr Ticks ticks_per_step = 40'000'000;
constexpr unsigned most_failures = 3;

// A constraint's kind is `constraint_kind` plus its bound.
enum : std::uint32_t { literal_kind, fixed_kind, constraint_kind };

}  // namespace

Symmetry::Symmetry(const Formula& formula)
    : formula_(formula),
      propagator_(formula),
      kinds_(2 * formula.variable_count(), literal_kind),
      tried_(formula.constraint_count()),
      ticks_(50 * formula.length()) {
    const auto literals = static_cast<Node>(kinds_.size());
    for (std::size_t number = 0; number < formula.constraint_count(); ++number) {
        kinds_.push_back(constraint_kind + formula[number].least);
    }
    neighbours_ = {kinds_.size(), [&](auto add) {
                       for (Literal literal = 0; literal < literals; ++literal) add(literal, negation(literal));
                       for (Node node = literals; node < kinds_.size(); ++node) {
                           for (const Literal literal : formula[node - literals].literals) {
                               add(node, literal);
                               add(literal, node);
                           }
                       }
                   }};
    for (const std::uint32_t kind : kinds_) labels_.push_back(mix(kind));
}

std::vector<Literal> Symmetry::step() {
    deadline_ = ticks_ + ticks_per_step;
    refine(labels_);
    const bool open = !propagator_.refuted() && propagator_.propagate();
    const std::vector<Literal> alike = open ? most_promising_class() : std::vector<Literal>();
    std::vector<Literal> fixed;
    if (!alike.empty()) {
        // At most one of them is false. If another than the first is, a symmetry gives a model where the first is.
        const Labels first = singled_out(labels_, alike.front());
        for (const Literal other : Literals(alike).subspan(1)) {
            if (ticks_ < deadline_ && maps_to(other, alike.front(), first)) fixed.push_back(other);
        }
    }
    for (const Literal literal : fixed) {
        kinds_[literal] = fixed_kind;
        labels_[literal] = mix(labels_[literal]);
        propagator_.fix(literal);
    }
    exhausted_ = alike.empty() || (fixed.empty() && ++failures_ == most_failures);
    return fixed;
}

std::size_t Symmetry::count_classes(const Labels& labels) {
    Labels table(std::bit_ceil(2 * labels.size()));
    std::size_t classes = 0;
    for (const std::uint64_t label : labels) {
        std::size_t slot = label & (table.size() - 1);
        while (table[slot] != 0 && table[slot] != label) slot = (slot + 1) & (table.size() - 1);
        classes += table[slot] == 0 ? 1 : 0;
        table[slot] = label;
    }
    return classes;
}

void Symmetry::refine(Labels& labels) {
    Labels next(labels.size());
    for (std::size_t classes = 0; ticks_ < deadline_;) {
        // Constraints first, so that news goes from literal to literal in one round.
        const auto relabel = [&](Node begin, Node end) {
            for (Node node = begin; node < end; ++node) {
                next[node] = 3 * labels[node];
                for (const Node neighbour : neighbours_[node]) next[node] += labels[neighbour];
            }
            for (Node node = begin; node < end; ++node) labels[node] = mix(next[node]);
        };
        relabel(2 * formula_.variable_count(), labels.size());
        relabel(0, 2 * formula_.variable_count());
        ticks_ += 12 * labels.size() + neighbours_.entry_count();
        const std::size_t before = std::exchange(classes, count_classes(labels));
        if (classes == before) return;
    }
}

Symmetry::Labels Symmetry::singled_out(Labels labels, Node node) {
    labels[node] = mix(labels[node]);
    refine(labels);
    return labels;
}

// Open members of one "at most one" that look alike. It prefers those that leave the least choice, and then those that
// take part in the most constraints.
std::vector<Literal> Symmetry::most_promising_class() {
    std::vector<Literal> best;
    std::pair<double, std::size_t> best_merit;
    std::size_t best_number = 0;
    std::vector<Literal> open;
    const auto label_of = [&](Literal literal) { return labels_[literal]; };
    for (std::size_t number = 0; number < formula_.constraint_count(); ++number) {
        const Constraint constraint = formula_[number];
        if (tried_[number] || constraint.slack() != 1) continue;
        open.clear();
        for (const Literal literal : constraint.literals) {
            if (propagator_.value(literal) == Value::unknown) open.push_back(literal);
        }
        std::ranges::sort(open, {}, [&](Literal literal) { return std::pair(label_of(literal), literal); });
        for (auto at = open.begin(); at != open.end();) {
            const std::span alike(at, std::ranges::upper_bound(at, open.end(), label_of(*at), {}, label_of));
            const std::pair merit(static_cast<double>(alike.size()) / static_cast<double>(open.size()) +
                                      (open.size() < constraint.literals.size() ? 1e-3 / open.size() : 0),
                                  neighbours_[*at].size());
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

// Looks for an automorphism that takes `source` to `target`, which `to` singles out. It never backs up.
bool Symmetry::maps_to(Literal source, Literal target, Labels to) {
    Labels from = singled_out(labels_, source);
    while (ticks_ < deadline_) {
        // A node that has one label on both sides stays where it is. The rest are paired in their order.
        std::vector<std::pair<std::uint64_t, Node>> sources;
        std::vector<std::pair<std::uint64_t, Node>> targets;
        for (Node node = 0; node < from.size(); ++node) {
            if (from[node] == to[node]) continue;
            sources.emplace_back(from[node], node);
            targets.emplace_back(to[node], node);
        }
        std::ranges::sort(sources);
        std::ranges::sort(targets);
        ticks_ += 150 * sources.size();
        std::vector<Node> image(from.size());
        std::iota(image.begin(), image.end(), 0);
        for (std::size_t at = 0; at < sources.size(); ++at) {
            if (sources[at].first != targets[at].first) return false;
            image[sources[at].second] = targets[at].second;
        }
        if (is_automorphism(image)) return image[source] == target;

        const auto tie = std::ranges::adjacent_find(sources, {}, &std::pair<std::uint64_t, Node>::first);
        if (tie == sources.end()) return false;
        from = singled_out(std::move(from), tie->second);
        to = singled_out(std::move(to), image[tie->second]);
    }
    return false;
}

bool Symmetry::is_automorphism(const std::vector<Node>& image) {
    ticks_ += 4 * neighbours_.entry_count();
    std::vector<Node> adjacent_to(image.size(), UINT32_MAX);
    for (Node node = 0; node < image.size(); ++node) {
        if (kinds_[node] != kinds_[image[node]]) return false;
        for (const Node neighbour : neighbours_[image[node]]) adjacent_to[neighbour] = node;
        for (const Node neighbour : neighbours_[node]) {
            if (adjacent_to[image[neighbour]] != node) return false;
        }
    }
    return true;
}

}  // namespace dlx::detail::learning
