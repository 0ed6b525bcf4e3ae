#include "symmetry/partition.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "common/hash.hpp"

namespace dlx::detail {
namespace {

// Dealing with a cell takes about as long as this many edges.
constexpr std::uint64_t work_per_cell = 6;

}  // namespace

void Partition::reset(const Graph& graph) {
    graph_ = &graph;
    const std::uint32_t size = graph.size();
    row_.resize(size);
    std::iota(row_.begin(), row_.end(), 0);
    const auto kind_of = [&](Vertex vertex) { return graph.kind(vertex); };
    if (!std::ranges::is_sorted(row_, {}, kind_of)) std::ranges::stable_sort(row_, {}, kind_of);
    vertices_.resize(size);
    cells_.resize(size);
    splits_.clear();
    splitters_.clear();
    next_splitter_ = 0;
    for (std::uint32_t cell = 0, end = 0; cell < size; cell = end) {
        for (; end < size && kind_of(row_[end]) == kind_of(row_[cell]); ++end) vertices_[row_[end]] = {end, cell, 0};
        cells_[cell] = {end, end, false};
        enqueue(cell);
    }
    kinds_ = splitters_.size();
    work_ = size;
}

inline void Partition::enqueue(std::uint32_t cell) {
    cells_[cell].waiting = true;
    splitters_.push_back(cell);
}

inline void Partition::move(Vertex vertex, std::uint32_t place) {
    const Vertex other = row_[place];
    const std::uint32_t vacated = vertices_[vertex].place;
    row_[vacated] = other;
    vertices_[other].place = vacated;
    row_[place] = vertex;
    vertices_[vertex].place = place;
}

void Partition::individualise(Vertex vertex) {
    const std::uint32_t cell = vertices_[vertex].cell;
    const std::uint32_t last = cells_[cell].first_hit = --cells_[cell].end;
    move(vertex, last);
    vertices_[vertex].cell = last;
    cells_[last] = {last + 1, last + 1, false};
    splits_.push_back({cell, last});
    enqueue(last);
}

// Returns a hash of the hits on vertices that are alone in their cells, as those cannot split.
std::uint64_t Partition::count_hits(std::uint32_t splitter) {
    std::uint64_t hash = 0;
    for (const Vertex source : members(splitter)) {
        const std::span<const Vertex> neighbours = graph_->neighbours(source);
        work_ += neighbours.size();
        for (const Vertex vertex : neighbours) {
            Member& member = vertices_[vertex];
            Cell& cell = cells_[member.cell];
            if (cell.end == member.cell + 1) {
                hash += std::uint64_t{cell.end} * cell.end * cell.end;
            } else if (member.hits++ == 0) {
                if (cell.first_hit == cell.end) hit_cells_.push_back(member.cell);
                move(vertex, --cell.first_hit);
            }
        }
    }
    return hash;
}

std::uint64_t Partition::split(std::uint32_t cell) {
    const auto [end, first_hit, was_waiting] = cells_[cell];
    const auto hits_of = [&](Vertex vertex) { return vertices_[vertex].hits; };
    const std::span<Vertex> hit(row_.data() + first_hit, row_.data() + end);
    if (!std::ranges::is_sorted(hit, {}, hits_of)) {
        std::ranges::sort(hit, {}, hits_of);
        work_ += 2 * hit.size();
    }
    work_ += work_per_cell + hit.size();

    std::uint64_t hash = cell;
    cells_[cell].end = first_hit;
    std::uint32_t largest = cell;
    for (std::uint32_t part = first_hit, at = part; part < end; part = at) {
        const std::uint32_t hits = hits_of(row_[part]);
        for (; at < end && hits_of(row_[at]) == hits; ++at) vertices_[row_[at]] = {at, part, 0};
        cells_[part] = {at, at, part == cell && was_waiting};
        if (part != cell) splits_.push_back({cell, part});
        if (at - part > cells_[largest].end - largest) largest = part;
        hash = (hash + (std::uint64_t{hits} << 32 | (at - part))) * golden_stride;
    }
    // Hopcroft's rule: what the whole has split already, the largest part need not, as the others imply it.
    const std::uint32_t spared = was_waiting ? cell : largest;
    for (std::uint32_t part = cell; part < end; part = cells_[part].end) {
        if (part != spared) enqueue(part);
    }
    return hash;
}

std::uint64_t Partition::refine() {
    const std::uint32_t splitter = splitters_[next_splitter_++];
    cells_[splitter].waiting = false;
    std::uint64_t hash = count_hits(splitter);
    std::ranges::sort(hit_cells_);
    for (const std::uint32_t cell : hit_cells_) hash = (hash ^ hash >> 29) * golden_stride + split(cell);
    hit_cells_.clear();
    work_ += work_per_cell;
    return hash;
}

void Partition::undo(std::size_t splits) {
    for (; next_splitter_ < splitters_.size(); ++next_splitter_) cells_[splitters_[next_splitter_]].waiting = false;
    splitters_.clear();
    next_splitter_ = 0;
    for (; splits_.size() > splits; splits_.pop_back()) {
        const auto [from, part] = splits_.back();
        for (const Vertex vertex : members(part)) vertices_[vertex].cell = from;
        cells_[from].first_hit = cells_[from].end = std::max(cells_[from].end, cells_[part].end);
    }
}

// A large cell splits much. Items are fewer than options, so they give a narrower tree.
std::span<const Vertex> Partition::target_cell() {
    std::uint32_t best = 0;
    std::pair<bool, std::size_t> best_merit;
    for (std::uint32_t cell = 0; cell < row_.size(); cell = cells_[cell].end, ++work_) {
        if (members(cell).size() == 1) continue;
        const std::pair merit(graph_->kind(row_[cell]).role >= VertexKind::primary, members(cell).size());
        if (merit <= best_merit) continue;
        best = cell;
        best_merit = merit;
    }
    return members(best);
}

}  // namespace dlx::detail
