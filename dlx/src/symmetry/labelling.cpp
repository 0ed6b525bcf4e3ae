#include "symmetry/labelling.hpp"

#include <algorithm>
#include <utility>

#include "common/hash.hpp"

namespace dlx::detail {
namespace {

// Ends the events of a node, all of which are odd, so that equal traces have their nodes in the same places.
constexpr std::uint64_t end_of_node = 0;

}  // namespace

void Labelling::start(const Graph& graph, Wanted wanted) {
    graph_ = &graph;
    wanted_ = wanted;
    partition_.reset(graph);
    refining_ = true;
    path_.clear();
    children_on_path_ = 0;
    trace_.clear();
    standing_ = {};
    has_leaf_ = false;
    certificates_.clear();
    generators_.clear();
    order_ = 1;
    work_ = graph.length();  // For drawing it.
    scratch_.resize(graph.size());
}

bool Labelling::advance(std::uint64_t limit) {
    for (const std::size_t known = certificates_.size(); refining_ || !path_.empty();) {
        if (work() >= limit || certificates_.size() > known) return false;
        if (!refining_) {
            try_next_child();
        } else if (!partition_.is_refined()) {
            refining_ = note(partition_.refine() << 1 | 1);
        } else {
            refining_ = false;
            if (note(end_of_node)) arrive();
        }
    }
    return true;
}

void Labelling::finish(Budget& budget) {
    constexpr std::uint64_t slice = 100'000;
    while (!advance(work() + slice)) budget.poll(slice);
}

bool Labelling::is_bulky() const {
    constexpr std::uint64_t most_bytes = 32 << 20;
    return sizeof(Vertex) * (std::uint64_t{graph_->size()} * generators_.size() + 2 * children_on_path_) > most_bytes;
}

// Adds to the trace. False once no leaf below can be like the first or as good as the best.
bool Labelling::note(std::uint64_t event) {
    const std::size_t at = trace_.size();
    trace_.push_back(event);
    if (!has_leaf_) return true;
    standing_.like_first = standing_.like_first && at < first_.trace.size() && first_.trace[at] == event;
    if (wanted_ == Wanted::group) return standing_.like_first;
    if (standing_.against_best == 0 && (at >= best_.trace.size() || event != best_.trace[at])) {
        standing_.against_best = at >= best_.trace.size() || event > best_.trace[at] ? 1 : -1;
    }
    return standing_.like_first || standing_.against_best >= 0;
}

void Labelling::arrive() {
    if (partition_.is_discrete()) return judge_leaf();
    const std::span<const Vertex> cell = partition_.target_cell();
    path_.push_back({partition_.splits(), trace_.size(), standing_, {cell.begin(), cell.end()}, Orbits(cell.size())});
    children_on_path_ += cell.size();
    work_ += cell.size();
}

void Labelling::try_next_child() {
    Node& node = path_.back();
    if (node.next > 0) absorb_generators(node);
    while (node.next < node.children.size() && node.orbits.least(node.next) != node.next) ++node.next;
    if (node.next == node.children.size()) {
        if (path_.size() == first_.shared_nodes) order_ *= node.orbits.sizes().front();
        return return_to(path_.size() - 1);
    }
    partition_.undo(node.splits);
    trace_.resize(node.trace_size);
    standing_ = node.standing;
    partition_.individualise(node.children[node.next++]);
    refining_ = true;
}

void Labelling::absorb_generators(Node& node) {
    const auto children = static_cast<std::uint32_t>(node.children.size());
    for (; node.absorbed < generators_.size(); ++node.absorbed) {
        const Permutation& image = generators_[node.absorbed];
        const auto is_fixed = [&](const Node& above) {
            return image[above.children[above.next - 1]] == above.children[above.next - 1];
        };
        work_ += path_.size();
        if (!std::all_of(path_.begin(), path_.end() - 1, is_fixed)) continue;
        for (std::uint32_t at = 0; at < children; ++at) scratch_[node.children[at]] = at;
        for (std::uint32_t at = 0; at < children; ++at) node.orbits.unite(at, scratch_[image[node.children[at]]]);
        work_ += children;
    }
}

void Labelling::return_to(std::size_t nodes) {
    for (; path_.size() > nodes; path_.pop_back()) children_on_path_ -= path_.back().children.size();
    first_.shared_nodes = std::min(first_.shared_nodes, nodes);
    best_.shared_nodes = std::min(best_.shared_nodes, nodes);
}

// After an automorphism, the branch that led away from the other leaf is the image of one that is done.
void Labelling::judge_leaf() {
    const bool is_first = !std::exchange(has_leaf_, true);
    if (is_first) {
        keep(first_);
    } else if (standing_.like_first && maps_onto(first_)) {
        return return_to(first_.shared_nodes);
    }
    if (wanted_ == Wanted::group || standing_.against_best < 0) return;
    const Certificate certificate = certify();
    if (is_first || standing_.against_best > 0 || certificate > certificates_.back()) {
        keep(best_);
        certificates_.push_back(certificate);
        for (Node& node : path_) node.standing.against_best = 0;
    } else if (certificate == certificates_.back() && maps_onto(best_)) {
        return_to(best_.shared_nodes);
    }
}

void Labelling::keep(Leaf& leaf) {
    leaf.row.assign(partition_.row().begin(), partition_.row().end());
    leaf.trace = trace_;
    leaf.shared_nodes = path_.size();
}

// If the current leaf differs from the other by an automorphism, that becomes a generator.
bool Labelling::maps_onto(const Leaf& leaf) {
    Permutation image(graph_->size());
    for (Vertex vertex = 0; vertex < image.size(); ++vertex) image[vertex] = leaf.row[partition_.place(vertex)];
    std::ranges::fill(scratch_, ~0U);
    work_ += image.size();
    for (Vertex vertex = 0; vertex < image.size(); ++vertex) {
        // An edge with an end that moves is checked from that end.
        if (image[vertex] == vertex) continue;
        for (const Vertex neighbour : graph_->neighbours(image[vertex])) scratch_[neighbour] = vertex;
        for (const Vertex neighbour : graph_->neighbours(vertex)) {
            if (scratch_[image[neighbour]] != vertex) return false;
        }
        work_ += graph_->neighbours(vertex).size() / 2;
    }
    generators_.push_back(std::move(image));
    return true;
}

Labelling::Certificate Labelling::certify() {
    for (std::uint64_t place = place_keys_.size(); place < graph_->size(); ++place) {
        place_keys_.push_back({mix(mix(2 * place)), mix(mix(2 * place + 1))});
    }
    Certificate sum{mix(golden_stride), golden_stride};
    for (Vertex vertex = 0; vertex < graph_->size(); ++vertex) {
        Certificate row{};
        for (const Vertex neighbour : graph_->neighbours(vertex)) {
            const Certificate& key = place_keys_[partition_.place(neighbour)];
            row = {row[0] + key[0], row[1] + key[1]};
        }
        const auto [role, value] = graph_->kind(vertex);
        const Certificate& own = place_keys_[partition_.place(vertex)];
        sum[0] += mix(row[0] + mix(own[1] + value) + role);
        sum[1] += mix(row[1] + mix(own[0] + value) + role);
    }
    work_ += graph_->length() / 2;
    return sum;
}

}  // namespace dlx::detail
