#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "symmetry/graph.hpp"

namespace dlx::detail {

/// A graph's vertices in a row of cells, which are split until all vertices of a cell have equally many neighbours in
/// each other cell. A cell is named by the place where it begins.
///
/// Invariant: where each cell lies, and what `refine` returns, does not depend on how the vertices are numbered.
class Partition {
public:
    /// Starts with one cell for each kind. The graph must last as long as this is used.
    void reset(const Graph& graph);
    /// Gives a vertex that shares its cell one of its own.
    void individualise(Vertex vertex);

    [[nodiscard]] bool is_refined() const { return next_splitter_ == splitters_.size() || is_discrete(); }
    /// Splits all cells by their neighbours in one of them. Returns a hash of what happened.
    std::uint64_t refine();

    /// How often a cell has been split, and the way back to an earlier such number, at which it was refined.
    [[nodiscard]] std::size_t splits() const { return splits_.size(); }
    void undo(std::size_t splits);

    [[nodiscard]] bool is_discrete() const { return kinds_ + splits_.size() == row_.size(); }
    [[nodiscard]] std::span<const Vertex> row() const { return row_; }
    [[nodiscard]] std::uint32_t place(Vertex vertex) const { return vertices_[vertex].place; }
    [[nodiscard]] std::span<const Vertex> cell_of(Vertex vertex) const { return members(vertices_[vertex].cell); }
    /// The cell whose vertices are best tried one by one. It must not be discrete.
    std::span<const Vertex> target_cell();

    /// In steps of about one edge.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    struct Member {
        std::uint32_t place, cell;
        std::uint32_t hits;  // Neighbours in the splitter.
    };
    struct Cell {
        std::uint32_t end;
        std::uint32_t first_hit;  // Those that were hit are gathered from here to the end.
        bool waiting;             // Whether it is among the splitters to come.
    };
    struct Split {
        std::uint32_t from, part;
    };

    [[nodiscard]] std::span<const Vertex> members(std::uint32_t cell) const {
        return {row_.data() + cell, row_.data() + cells_[cell].end};
    }
    void move(Vertex vertex, std::uint32_t place);
    std::uint64_t count_hits(std::uint32_t splitter);
    std::uint64_t split(std::uint32_t cell);
    void enqueue(std::uint32_t cell);

    const Graph* graph_ = nullptr;
    std::vector<Vertex> row_;
    std::vector<Member> vertices_;
    std::vector<Cell> cells_;  // By place.
    std::size_t kinds_ = 0;
    std::vector<Split> splits_;
    std::vector<std::uint32_t> splitters_;
    std::size_t next_splitter_ = 0;
    std::vector<std::uint32_t> hit_cells_;
    std::uint64_t work_ = 0;
};

}  // namespace dlx::detail
