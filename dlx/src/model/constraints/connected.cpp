// The points that are there form one piece. The learner gets a cut for each stray piece that it finds.

#include <algorithm>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/network.hpp"
#include "problem/disjoint_sets.hpp"

namespace dlx::modelling {
namespace {

constexpr Word not_there = only(0);

/// A depth-first search from a point that is there. What it cannot reach goes, and a point or an edge stays if it is
/// the only way to one that is there.
class Reach final : public Propagator {
public:
    Reach(const Vars& vars, const Vars& points, const std::vector<Link>& links)
        : Propagator(vars, 10 * (points.size() + links.size())),
          points_(points),
          exits_(points.size(),
                 [&](auto add) {
                     for (std::uint32_t number = 0; number < links.size(); ++number) {
                         add(links[number].one, Exit{links[number].other, links[number].var, number});
                         add(links[number].other, Exit{links[number].one, links[number].var, number});
                     }
                 }),
          times_(points.size()) {
        is_late = true;
    }

    bool propagate(Network& network) override {
        const auto is_there = [&](Var var) { return (network.bits(var) & not_there) == 0; };
        const auto root = static_cast<std::uint32_t>(std::ranges::find_if(points_, is_there) - points_.begin());
        if (root == points_.size()) return true;
        std::ranges::fill(times_, 0);
        std::uint32_t clock = times_[root] = 1;
        path_.assign(1, {{root, Link::always, UINT32_MAX}, 0, clock, true});
        while (!path_.empty()) {
            Visit& visit = path_.back();
            if (visit.next == exits_[visit.entry.to].size()) {
                if (!leave(network)) return false;
                continue;
            }
            const Exit exit = exits_[visit.entry.to][visit.next++];
            if (exit.link == visit.entry.link || network.bits(points_[exit.to]) == not_there ||
                (exit.var != Link::always && network.bits(exit.var) == not_there)) {
                continue;
            }
            if (times_[exit.to] != 0) {
                visit.earliest = std::min(visit.earliest, times_[exit.to]);
            } else {
                times_[exit.to] = ++clock;
                path_.push_back({exit, 0, clock, is_there(points_[exit.to])});
            }
        }
        for (std::size_t point = 0; point < points_.size(); ++point) {
            if (times_[point] == 0 && !network.narrow(points_[point], not_there)) return false;
        }
        return true;
    }

private:
    struct Exit {
        std::uint32_t to;
        Var var;
        std::uint32_t link;
    };
    struct Visit {
        Exit entry;
        std::uint32_t next;
        std::uint32_t earliest;  // The time of the first point that an edge from here or below leads to.
        bool is_needed;          // Whether a point here or below is there.
    };

    bool leave(Network& network) {
        const Visit left = path_.back();
        path_.pop_back();
        if (path_.empty()) return true;
        Visit& parent = path_.back();
        parent.earliest = std::min(parent.earliest, left.earliest);
        parent.is_needed = parent.is_needed || left.is_needed;
        const std::uint32_t time = times_[parent.entry.to];
        if (!left.is_needed || left.earliest < time) return true;
        const bool is_bridge = left.earliest > time && left.entry.var != Link::always;
        return network.narrow(points_[parent.entry.to], ~not_there) &&
               (!is_bridge || network.narrow(left.entry.var, ~not_there));
    }

    const Vars& points_;
    detail::FlatLists<Exit> exits_;
    std::vector<std::uint32_t> times_;
    std::vector<Visit> path_;
};

class Connected final : public Condition {
public:
    Connected(Vars vars, Vars points, std::vector<Link> links)
        : Condition(std::move(vars)), points_(std::move(points)), links_(std::move(links)) {}

    [[nodiscard]] bool holds(Values values) const override {
        detail::DisjointSets pieces(points_.size());
        return find_pieces(values, pieces).size() <= 1;
    }

    void add_propagators(Network& network) const override {
        network.add(std::make_unique<Reach>(scope, points_, links_));
    }

    // If a point of a piece is there and so is one elsewhere, then so is something on the piece's border.
    void explain(Values values, Clauses& clauses) const override {
        detail::DisjointSets pieces(points_.size());
        const auto is_there = [&](Var var) { return negation(clauses.equals(var, 0)); };
        for (const std::uint32_t piece : find_pieces(values, pieces)) {
            Literal inside = Clauses::falsity, outside = Clauses::falsity;
            for (std::uint32_t point = 0; point < points_.size(); ++point) {
                if (values[points_[point]] == 0) continue;
                Literal& witness = pieces.least(point) == piece ? inside : outside;
                const Literal literal = is_there(points_[point]);
                if (witness == Clauses::falsity || clauses.is_certain(literal)) witness = literal;
            }
            std::vector<Literal> cut{negation(inside), negation(outside)};
            for (const Link& link : links_) {
                const bool starts_inside = pieces.least(link.one) == piece;
                if (starts_inside == (pieces.least(link.other) == piece)) continue;
                const Var beyond = points_[starts_inside ? link.other : link.one];
                cut.push_back(is_there(values[beyond] == 0 ? beyond : link.var));
            }
            clauses.add(std::move(cut));
        }
    }

private:
    /// Returns the point that stands for each piece.
    std::vector<std::uint32_t> find_pieces(Values values, detail::DisjointSets& pieces) const {
        for (const auto [one, other, var] : links_) {
            if (values[points_[one]] != 0 && values[points_[other]] != 0 && (var == Link::always || values[var] != 0))
                pieces.unite(one, other);
        }
        std::vector<std::uint32_t> found;
        for (std::uint32_t point = 0; point < points_.size(); ++point) {
            if (values[points_[point]] != 0 && pieces.least(point) == point) found.push_back(point);
        }
        return found;
    }

    Vars points_;
    std::vector<Link> links_;
};

}  // namespace

SharedCondition connected(Vars points, std::vector<Link> links) {
    Vars vars = points;
    for (const Link& link : links) {
        if (link.var != Link::always) vars.push_back(link.var);
    }
    return std::make_shared<Connected>(sorted_set(std::move(vars)), std::move(points), std::move(links));
}

}  // namespace dlx::modelling
