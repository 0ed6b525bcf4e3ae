#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "dlx/technique.hpp"
#include "fill/stack.hpp"

namespace dlx::sudoku::filling {

/// Gives columns to the digits of a stack whose rows are planned, by Kempe chains.
///
/// That is colouring the edges of a bipartite graph. The nodes are the rows and the digits, an edge is a digit that is
/// planned for a row, and its colour is its column. A hole is an edge without a colour. Were it not for the givens,
/// exchanging two colours along one chain would mend any hole. As it is, most chains soon run into a given, so a step
/// looks for the few that only move the hole, until two holes meet and cancel.
class KempeSearch final : public Technique {
public:
    /// The columns of `plan` are ignored. It names each digit at most once for a row. The stack must outlive this.
    /// Searches of one plan share `is_finished`, which tells that no colouring has fewer holes than one of theirs.
    KempeSearch(const Stack& stack, std::span<const StackPlacement> plan, std::uint64_t seed,
                std::atomic<bool>& is_finished);

    /// Gives up once they are finished.
    Outcome advance(Ticks ticks) override;

    /// Those of the best colouring so far.
    [[nodiscard]] std::size_t holes() const { return std::min(holes_.size(), saved_holes_); }
    [[nodiscard]] std::vector<StackPlacement> placements() const;

private:
    /// The rows, and then the digits.
    using Node = std::uint16_t;
    /// In place of a neighbour.
    static constexpr Node given = UINT16_MAX - 1;
    static constexpr Node vacant = UINT16_MAX;

    struct NodeState {
        Columns allowed = 0;
        Columns free = 0;
        std::uint64_t stamp = 0;  // Of the last chain that passed through.
    };
    /// It slides along its chain toward `front`, and turns round at a given.
    struct Hole {
        Node back;
        Node front;
    };

    void step(std::uint32_t split_odds);
    bool relocate(std::size_t index, std::uint64_t luck);
    bool try_colour(std::size_t index, int colour, int free_at_back, int free_at_front);
    void take(std::size_t index, int colour);
    void exchange(Node start, int held, int free);
    Node cut(Node node, int colour);

    Node& neighbour(Node node, int colour) { return neighbours_[node * width_ + colour]; }

    const Stack& stack_;
    std::atomic<bool>& is_finished_;
    std::size_t width_;
    Random random_;
    std::vector<Node> neighbours_;
    std::vector<NodeState> nodes_;
    std::vector<Hole> holes_;
    std::size_t unavoidable_ = 0;
    std::uint64_t stamp_ = 0;
    Ticks spent_ = 0;

    // The rows' neighbours, from before the split that left the best colouring.
    std::vector<Node> saved_;
    std::size_t saved_holes_ = SIZE_MAX;
};

}  // namespace dlx::sudoku::filling
