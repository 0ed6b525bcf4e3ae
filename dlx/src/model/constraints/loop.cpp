// One cycle: each point has no edge or two, and those edges are one piece. The learner is told of the first part, and
// gets a cut for each stray cycle that it finds.

#include <algorithm>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/network.hpp"
#include "problem/disjoint_sets.hpp"

namespace dlx::modelling {
namespace {

constexpr Word unused_edge = only(0);
constexpr Word used_edge = only(1);

class Degree final : public Propagator {
public:
    explicit Degree(const Vars& edges) : Propagator(edges, 20) {}

    bool propagate(Network& network) override {
        std::size_t used = 0, open = 0;
        for (const Var var : scope) {
            used += network.bits(var) == used_edge ? 1 : 0;
            open += network.is_fixed(var) ? 0 : 1;
        }
        if (used > 2 || (used == 1 && open == 0)) return false;
        if (used < 2 && open != 1) return true;
        for (const Var var : scope) {
            if (!network.is_fixed(var)) network.narrow(var, used == 1 ? used_edge : unused_edge);
        }
        return true;
    }
};

/// Keeps a path from closing while other edges are in use, and drops what the edges in use cannot reach.
class OneCycle final : public Propagator {
public:
    OneCycle(const Vars& vars, std::size_t points, const std::vector<Link>& links)
        : Propagator(vars, 8 * links.size()), links_(links), pieces_(points) {
        is_late = true;
    }

    bool propagate(Network& network) override {
        pieces_.separate();
        const Link* any_used = nullptr;
        const Link* closing = nullptr;
        open_.clear();
        for (const Link& link : links_) {
            if (!network.is_fixed(link.var)) open_.push_back(&link);
            if (network.bits(link.var) != used_edge) continue;
            any_used = &link;
            if (!pieces_.unite(link.one, link.other)) closing = &link;
        }
        if (any_used == nullptr) return !open_.empty();
        const bool is_one_piece = reaches_all(network, any_used->one);
        if (closing != nullptr) return is_one_piece && drop_if(network, [](const Link&) { return true; });
        const auto closes = [&](const Link& link) { return pieces_.least(link.one) == pieces_.least(link.other); };
        if (!is_one_piece && !drop_if(network, closes)) return false;
        for (const Link* link : open_) {
            if (network.bits(link->var) != unused_edge) pieces_.unite(link->one, link->other);
        }
        const std::uint32_t piece = pieces_.least(any_used->one);
        return reaches_all(network, piece) &&
               drop_if(network, [&](const Link& link) { return pieces_.least(link.one) != piece; });
    }

private:
    bool reaches_all(const Network& network, std::uint32_t point) {
        const std::uint32_t piece = pieces_.least(point);
        return std::ranges::all_of(links_, [&](const Link& link) {
            return network.bits(link.var) != used_edge || pieces_.least(link.one) == piece;
        });
    }

    template <class Test>
    bool drop_if(Network& network, Test test) {
        return std::ranges::all_of(
            open_, [&](const Link* link) { return !test(*link) || network.narrow(link->var, unused_edge); });
    }

    const std::vector<Link>& links_;
    detail::DisjointSets pieces_;
    std::vector<const Link*> open_;
};

class Loop final : public Condition {
public:
    Loop(Vars vars, std::size_t points, std::vector<Link> links)
        : Condition(std::move(vars)), links_(std::move(links)), edges_at_(points) {
        for (const Link& link : links_) {
            edges_at_[link.one].push_back(link.var);
            edges_at_[link.other].push_back(link.var);
        }
    }

    [[nodiscard]] bool holds(Values values) const override {
        const auto has_even_degree = [&](const Vars& edges) {
            const auto degree = std::ranges::count_if(edges, [&](Var var) { return values[var] == 1; });
            return degree == 0 || degree == 2;
        };
        detail::DisjointSets pieces(edges_at_.size());
        return std::ranges::all_of(edges_at_, has_even_degree) && closing_links(values, pieces).size() == 1;
    }

    void add_propagators(Network& network) const override {
        for (const Vars& edges : edges_at_) network.add(std::make_unique<Degree>(edges));
        network.add(std::make_unique<OneCycle>(scope, edges_at_.size(), links_));
    }

    void add_clauses(Clauses& clauses) const override {
        const auto in_use = [&](const Vars& edges) {
            std::vector<Literal> literals;
            for (const Var var : edges) literals.push_back(clauses.equals(var, 1));
            return literals;
        };
        clauses.add(in_use(scope));
        for (const Vars& edges : edges_at_) {
            const std::vector<Literal> literals = in_use(edges);
            clauses.add_count(literals, 0, 2);
            for (std::size_t at = 0; at < edges.size(); ++at) {
                std::vector<Literal> goes_on = literals;
                goes_on[at] = negation(goes_on[at]);
                clauses.add(std::move(goes_on));
            }
        }
    }

    // If an edge among a cycle's points is in use and so is one elsewhere, then some edge leaves those points.
    void explain(Values values, Clauses& clauses) const override {
        detail::DisjointSets pieces(edges_at_.size());
        const std::vector<const Link*> cycles = closing_links(values, pieces);
        for (const Link* cycle : cycles) {
            const std::uint32_t piece = pieces.least(cycle->one);
            std::vector<Literal> cut;
            Literal inside = Clauses::falsity, outside = Clauses::falsity;
            for (const Link& link : links_) {
                const Literal is_used = clauses.equals(link.var, 1);
                const bool starts_inside = pieces.least(link.one) == piece;
                if (starts_inside != (pieces.least(link.other) == piece)) cut.push_back(is_used);
                Literal& witness = starts_inside ? inside : outside;
                if (values[link.var] == 1 && (witness == Clauses::falsity || clauses.is_certain(is_used)))
                    witness = is_used;
            }
            cut.insert(cut.end(), {negation(inside), negation(outside)});
            clauses.add(std::move(cut));
        }
    }

    [[nodiscard]] std::size_t size() const override { return 12 * links_.size(); }

private:
    /// Joins the edges in use, and returns one of each cycle.
    std::vector<const Link*> closing_links(Values values, detail::DisjointSets& pieces) const {
        std::vector<const Link*> closing;
        for (const Link& link : links_) {
            if (values[link.var] == 1 && !pieces.unite(link.one, link.other)) closing.push_back(&link);
        }
        return closing;
    }

    std::vector<Link> links_;
    std::vector<Vars> edges_at_;
};

}  // namespace

SharedCondition loop(std::size_t points, std::vector<Link> links) {
    Vars vars;
    for (const Link& link : links) vars.push_back(link.var);
    return std::make_shared<Loop>(std::move(vars), points, std::move(links));
}

}  // namespace dlx::modelling
