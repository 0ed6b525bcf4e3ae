#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/budget.hpp"
#include "dlx/count.hpp"
#include "symmetry/graph.hpp"
#include "symmetry/orbits.hpp"
#include "symmetry/partition.hpp"

namespace dlx::detail {

/// Finds a graph's automorphisms and its canonical labelling, by McKay's individualisation and refinement.
///
/// Each leaf of its tree is an order of the vertices. Two that give the same graph differ by an automorphism, which is
/// checked edge by edge. The canonical one is the greatest by the trace of its refinements, and then by its
/// certificate.
class Labelling {
public:
    enum class Wanted { group, canonical_form };
    /// A hash of the graph as a leaf numbers it.
    using Certificate = std::array<std::uint64_t, 2>;

    /// The graph must last as long as this is used.
    void start(const Graph& graph, Wanted wanted);
    /// Goes on until it is finished, which it tells, or has one more certificate, or `work()` has reached `limit`.
    bool advance(std::uint64_t limit);
    /// Goes on to the end. Throws `Budget::Expired` if that comes first.
    void finish(Budget& budget);
    /// Since the start, in steps of about one edge.
    [[nodiscard]] std::uint64_t work() const { return partition_.work() + work_; }
    static constexpr std::uint64_t ticks_per_work = 4;
    /// Whether it holds more memory than a search that nobody asked for should. Among many twins, that grows with the
    /// square of the graph.
    [[nodiscard]] bool is_bulky() const;

    /// Those found so far. In the end they generate the group, which has this order.
    [[nodiscard]] const std::vector<Permutation>& generators() const { return generators_; }
    [[nodiscard]] const Count& order() const { return order_; }

    /// The vertices in canonical order.
    [[nodiscard]] std::span<const Vertex> canonical_order() const { return best_.row; }
    /// Of each leaf that was the best so far. Graphs that share any are isomorphic, and isomorphic ones share the last.
    [[nodiscard]] const std::vector<Certificate>& certificates() const { return certificates_; }

private:
    /// How the trace of the current path compares with those of the two leaves that are kept.
    struct Standing {
        bool like_first = true;
        int against_best = 0;
    };
    struct Node {
        std::size_t splits, trace_size;
        Standing standing;
        std::vector<Vertex> children;
        Orbits orbits;  // Of the children, by their places, under the first `absorbed` generators that fix this node.
        std::size_t absorbed = 0;
        std::uint32_t next = 0;
    };
    struct Leaf {
        std::vector<Vertex> row;
        std::vector<std::uint64_t> trace;
        std::size_t shared_nodes = 0;  // How many nodes of the current path lie on the path to it.
    };

    bool note(std::uint64_t event);
    void arrive();
    void try_next_child();
    void absorb_generators(Node& node);
    void return_to(std::size_t nodes);
    void judge_leaf();
    void keep(Leaf& leaf);
    bool maps_onto(const Leaf& leaf);
    Certificate certify();

    const Graph* graph_ = nullptr;
    Wanted wanted_ = Wanted::group;
    Partition partition_;
    bool refining_ = false;
    std::vector<Node> path_;
    std::uint64_t children_on_path_ = 0;
    std::vector<std::uint64_t> trace_;
    Standing standing_;
    bool has_leaf_ = false;
    Leaf first_, best_;
    std::vector<Certificate> certificates_;
    std::vector<Permutation> generators_;
    Count order_;
    std::uint64_t work_ = 0;

    std::vector<std::uint32_t> scratch_;   // By vertex.
    std::vector<Certificate> place_keys_;  // Pseudo-random, and the same in every instance.
};

}  // namespace dlx::detail
