#include "symmetry/graph.hpp"

#include <algorithm>
#include <numeric>

namespace dlx::detail {
namespace {

constexpr Vertex not_met = ~0U, uncontested = ~1U;

}  // namespace

void Graph::clear() {
    kinds_.clear();
    edges_.clear();
}

void Graph::finish() {
    starts_.assign(kinds_.size() + 2, 0);
    for (const auto& [one, other] : edges_) {
        ++starts_[one + 2];
        ++starts_[other + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    neighbours_.resize(2 * edges_.size());
    for (const auto& [one, other] : edges_) {
        neighbours_[starts_[one + 1]++] = other;
        neighbours_[starts_[other + 1]++] = one;
    }
}

bool ProblemGraph::join(Vertex option, Vertex item, Colour colour) {
    if (colour == Colour::none) return graph_.add_edge(option, item), false;
    const auto [slot, is_new] =
        slots_.try_emplace(std::uint64_t{item} << 32 | static_cast<std::uint32_t>(colour), graph_.size());
    if (is_new) graph_.add_edge(graph_.add_vertex({VertexKind::slot}), item);
    graph_.add_edge(option, slot->second);
    return is_new;
}

// A secondary item gets a vertex only if two of the options disagree on it.
void ProblemGraph::find_contested_items(const Residual& residual) {
    for (const Option option : residual.options) {
        for (const auto [item, colour] : problem_.uses(option)) {
            Vertex& vertex = vertex_of_[index(item)];
            if (vertex < uncontested || problem_.is_primary(item)) continue;
            const Colour before = std::exchange(colour_of_[index(item)], colour);
            const bool agrees = vertex == not_met || (colour == before && colour != Colour::none);
            vertex = agrees ? uncontested : graph_.add_vertex({VertexKind::secondary});
        }
    }
}

const Graph& ProblemGraph::draw(const Residual& residual, bool with_costs) {
    graph_.clear();
    slots_.clear();
    vertex_of_.resize(problem_.item_count());
    colour_of_.resize(problem_.item_count());
    for (const Option option : residual.options) {
        graph_.add_vertex({VertexKind::option, with_costs ? static_cast<std::uint64_t>(problem_.cost(option)) : 0});
        for (const Use use : problem_.uses(option)) vertex_of_[index(use.item)] = not_met;
    }
    for (const auto [item, need, room] : residual.items) {
        vertex_of_[index(item)] = graph_.add_vertex(VertexKind::primary_item(need, room));
    }
    find_contested_items(residual);
    for (Vertex vertex = 0; vertex < residual.options.size(); ++vertex) {
        for (const auto [item, colour] : problem_.uses(residual.options[vertex])) {
            if (vertex_of_[index(item)] < uncontested) join(vertex, vertex_of_[index(item)], colour);
        }
    }
    graph_.finish();
    return graph_;
}

const Graph& ProblemGraph::draw_whole(std::span<const Option> forced, std::span<const Option> forbidden) {
    graph_.clear();
    slots_.clear();
    const auto options = static_cast<Vertex>(problem_.option_count());
    std::uint32_t colours = 0;
    for (Vertex option = 0; option < options; ++option) {
        graph_.add_vertex({VertexKind::option, static_cast<std::uint64_t>(problem_.cost(Option{option}))});
        for (const Use use : problem_.uses(Option{option})) {
            colours = std::max(colours, static_cast<std::uint32_t>(use.colour));
        }
    }
    const auto mark = [&](Option option, VertexKind::Role role) {
        const auto vertex = static_cast<Vertex>(option);
        const auto [before, cost] = graph_.kind(vertex);
        const bool both = before != VertexKind::option && before != role;
        graph_.set_kind(vertex, {both ? VertexKind::forced_and_forbidden : role, cost});
    };
    for (const Option option : forced) mark(option, VertexKind::forced);
    for (const Option option : forbidden) mark(option, VertexKind::forbidden);

    for (std::uint32_t item = 0; item < problem_.item_count(); ++item) {
        const auto [low, high] = problem_.multiplicity(Item{item});
        graph_.add_vertex(problem_.is_primary(Item{item}) ? VertexKind::primary_item(low, high)
                                                          : VertexKind{VertexKind::secondary});
    }
    const Vertex first_colour = graph_.size();
    for (std::uint32_t colour = 0; colour < colours; ++colour) graph_.add_vertex({VertexKind::colour});
    for (Vertex option = 0; option < options; ++option) {
        for (const auto [item, colour] : problem_.uses(Option{option})) {
            if (!join(option, options + static_cast<Vertex>(item), colour)) continue;
            graph_.add_edge(graph_.size() - 1, first_colour + static_cast<Vertex>(colour) - 1);
        }
    }
    graph_.finish();
    std::uint64_t unused = 0;
    for (Vertex vertex = options; vertex < graph_.size(); ++vertex) {
        if (graph_.neighbours(vertex).empty()) graph_.set_kind(vertex, {VertexKind::colour, ++unused});
    }
    return graph_;
}

}  // namespace dlx::detail
