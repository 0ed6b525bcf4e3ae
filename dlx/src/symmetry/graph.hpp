#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "dlx/problem.hpp"
#include "engine/residual.hpp"

namespace dlx::detail {

using Vertex = std::uint32_t;
/// The image of each vertex, or of each option.
using Permutation = std::vector<std::uint32_t>;

/// What a symmetry must keep of a vertex, besides its edges.
struct VertexKind {
    /// A `slot` is an item in one colour. It lies between the item and the options that give it that colour.
    enum Role : std::uint8_t { option, forced, forbidden, forced_and_forbidden, primary, secondary, slot, colour };

    Role role;
    std::uint64_t value = 0;  // A cost, or a multiplicity.

    static constexpr VertexKind primary_item(std::uint32_t low, std::uint32_t high) {
        return {primary, std::uint64_t{low} << 32 | high};
    }
    static constexpr VertexKind exact_item() { return primary_item(1, 1); }

    friend auto operator<=>(const VertexKind&,
                            const VertexKind&) = default;  // NOLINT(modernize-use-nullptr): a false alarm.
};

/// An undirected graph in which no edge joins two vertices of one kind.
class Graph {
public:
    void clear();
    Vertex add_vertex(VertexKind kind) {
        kinds_.push_back(kind);
        return static_cast<Vertex>(kinds_.size() - 1);
    }
    void add_edge(Vertex one, Vertex other) { edges_.emplace_back(one, other); }
    /// Must be called after the last edge, and before `neighbours`.
    void finish();

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(kinds_.size()); }
    /// The steps that it takes to read it once.
    [[nodiscard]] std::uint64_t length() const { return kinds_.size() + neighbours_.size(); }
    [[nodiscard]] VertexKind kind(Vertex vertex) const { return kinds_[vertex]; }
    void set_kind(Vertex vertex, VertexKind kind) { kinds_[vertex] = kind; }
    [[nodiscard]] std::span<const Vertex> neighbours(Vertex vertex) const {
        return {neighbours_.data() + starts_[vertex], neighbours_.data() + starts_[vertex + 1]};
    }

private:
    std::vector<VertexKind> kinds_;
    std::vector<std::pair<Vertex, Vertex>> edges_;
    std::vector<std::uint32_t> starts_;
    std::vector<Vertex> neighbours_;
};

/// Draws a problem as a graph whose automorphisms are its symmetries. Each graph lasts until the next is drawn.
class ProblemGraph {
public:
    explicit ProblemGraph(const Problem& problem) : problem_(problem) {}

    /// The residual's options, then its items, then what else sets options against each other. Residuals with
    /// isomorphic graphs have equally many solutions.
    const Graph& draw(const Residual& residual, bool with_costs = false);
    /// All options, then all items, then the colours from the first on, then the slots. An item or colour that no
    /// option uses has a kind of its own.
    const Graph& draw_whole(std::span<const Option> forced, std::span<const Option> forbidden);

    [[nodiscard]] const Graph& graph() const { return graph_; }

private:
    void find_contested_items(const Residual& residual);
    /// Joins an option to an item, by way of a slot if it gives a colour. True if the slot is new.
    bool join(Vertex option, Vertex item, Colour colour);

    const Problem& problem_;
    Graph graph_;
    // By item. Each drawing resets only the entries that it reads, so it costs no more than its residual.
    std::vector<Vertex> vertex_of_;
    std::vector<Colour> colour_of_;
    std::unordered_map<std::uint64_t, Vertex> slots_;
};

}  // namespace dlx::detail
