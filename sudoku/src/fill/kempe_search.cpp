#include "fill/kempe_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "fill/remove_at.hpp"

namespace dlx::sudoku::filling {
namespace {

constexpr int steps_per_turn = 2048;
constexpr int colour_bits = 6;
constexpr double certain = 1 << 24;

std::uint64_t bit(int colour) { return std::uint64_t{1} << colour; }

/// The first of the colours from `start` on, going round. There must be one.
int any_of(std::uint64_t colours, int start) {
    return (std::countr_zero(std::rotr(colours, start)) + start) % Stack::max_width;
}

}  // namespace

KempeSearch::KempeSearch(const Stack& stack, std::span<const StackPlacement> plan, std::uint64_t seed)
    : side_(stack.side),
      stride_(stack.stride),
      random_(seed),
      neighbours_(2 * stack.slot_count(), given),
      nodes_(2 * side_) {
    for (int node = 0; node < 2 * side_; ++node) {
        const auto& is_open = node < side_ ? stack.is_empty : stack.column_lacks;
        for (int colour = 0; colour < stack.width; ++colour) {
            if (is_open[stack.slot(node % side_, colour)] == 0) continue;
            neighbour(node, colour) = vacant;
            nodes_[node].free = nodes_[node].allowed |= bit(colour);
        }
    }
    std::vector<int> edges(nodes_.size());
    std::array<std::size_t, 2> excess{};
    for (const StackPlacement edge : plan) {
        const Hole hole{edge.row, static_cast<Node>(side_ + edge.digit)};
        if ((nodes_[hole.back].allowed & nodes_[hole.front].allowed) == 0) continue;
        holes_.push_back(hole);
        for (const Node end : {hole.back, hole.front})
            excess[end / side_] += ++edges[end] > std::popcount(nodes_[end].allowed);
    }
    unavoidable_ = std::ranges::max(excess);
}

int KempeSearch::run(double temperature) {
    const auto split_odds = static_cast<std::uint32_t>(certain * temperature);
    int made = 0;
    for (; made < steps_per_turn && !is_finished(); ++made) step(split_odds);
    return made;
}

inline void KempeSearch::step(std::uint32_t split_odds) {
    const std::size_t index = random_.below(holes_.size());
    const std::uint64_t luck = random_.next();
    const int start = (luck & UINT8_MAX) * stride_ >> 8;
    const NodeState& back = nodes_[holes_[index].back];
    const NodeState& front = nodes_[holes_[index].front];
    if (const Colours common = back.free & front.free; common != 0) return take(index, any_of(common, start));

    // A hole that moved whenever it could would only go to and fro.
    const bool may_move = (luck >> 8 & 1) != 0 && back.free != 0 && front.free != 0;
    if (may_move && relocate(index, luck >> 9)) return;
    if (luck >> 40 < split_odds) {
        if (holes_.size() < saved_holes_) {
            saved_holes_ = holes_.size();
            saved_.assign(neighbours_.begin(), neighbours_.begin() + side_ * stride_);
        }
        take(index, any_of(back.allowed & front.allowed, start));
    } else if (const Colours onward = back.free & front.allowed; onward != 0) {
        take(index, any_of(onward, start));
    } else {
        std::swap(holes_[index].back, holes_[index].front);
    }
}

/// Tries the colours that both ends of the hole already hold.
inline bool KempeSearch::relocate(std::size_t index, std::uint64_t luck) {
    const NodeState& back = nodes_[holes_[index].back];
    const NodeState& front = nodes_[holes_[index].front];
    const int start = (luck & UINT8_MAX) * stride_ >> 8;
    const int free_at_back = any_of(back.free, start);
    const int free_at_front = any_of(front.free, (luck >> 8) % (1 << colour_bits));
    const Colours held = back.allowed & front.allowed & ~back.free & ~front.free;
    for (Colours left = std::rotr(held, start); left != 0; left &= left - 1) {
        if (try_colour(index, (std::countr_zero(left) + start) % Stack::max_width, free_at_back, free_at_front))
            return true;
    }
    return false;
}

/// Follows the two chains that would free the colour at the hole's ends. The hole can take it, at the price of one
/// other edge, if either chain ends at a free colour rather than a given, or if the two share an edge.
inline bool KempeSearch::try_colour(std::size_t index, int colour, int free_at_back, int free_at_front) {
    const auto [back, front] = holes_[index];
    const std::uint64_t stamp = ++stamp_;
    Node node = neighbour(front, colour);
    do {
        nodes_[node].stamp = stamp;
        node = neighbour(node, free_at_front);
    } while (node < given && (node = neighbour(node, colour)) < given);
    if (node == vacant) {
        exchange(front, colour, free_at_front);
        take(index, colour);
        return true;
    }

    // If the first chain passes through the hole's other end, exchanging it would change where the second leads.
    const bool may_share = nodes_[back].stamp != stamp;
    for (node = neighbour(back, colour); node < given && (node = neighbour(node, free_at_back)) < given;
         node = neighbour(node, colour)) {
        if (nodes_[node].stamp != stamp || !may_share) continue;
        holes_.push_back({node, cut(node, colour)});
        exchange(front, colour, free_at_front);
        node = vacant;
        break;
    }
    if (node == given) return false;
    exchange(back, colour, free_at_back);
    take(index, colour);
    return true;
}

/// Gives the hole a colour. The edges that had it at either end become holes, which face away.
inline void KempeSearch::take(std::size_t index, int colour) {
    const auto [back, front] = holes_[index];
    remove_at(holes_, index);
    for (const auto& [end, other] : {std::pair(back, front), std::pair(front, back)}) {
        if (neighbour(end, colour) != vacant) holes_.push_back({end, cut(end, colour)});
        neighbour(end, colour) = other;
        nodes_[end].free &= ~bit(colour);
    }
}

/// Exchanges two colours along the chain that begins at a node.
void KempeSearch::exchange(Node start, int held, int free) {
    const Colours both = bit(held) | bit(free);
    for (Node node = start; node != vacant; std::swap(held, free)) {
        if (std::has_single_bit(nodes_[node].free & both)) nodes_[node].free ^= both;
        std::swap(neighbour(node, held), neighbour(node, free));
        node = neighbour(node, free);
    }
}

/// Takes the colour from a node's edge, and returns the other end.
inline KempeSearch::Node KempeSearch::cut(Node node, int colour) {
    const Node other = std::exchange(neighbour(node, colour), vacant);
    neighbour(other, colour) = vacant;
    nodes_[node].free |= bit(colour);
    nodes_[other].free |= bit(colour);
    return other;
}

std::vector<StackPlacement> KempeSearch::placements() const {
    const std::vector<Node>& best = saved_holes_ < holes_.size() ? saved_ : neighbours_;
    std::vector<StackPlacement> placements;
    for (std::size_t slot = 0; slot < side_ * stride_; ++slot) {
        if (best[slot] >= given) continue;
        placements.push_back({.row = static_cast<std::uint16_t>(slot / stride_),
                              .digit = static_cast<std::uint16_t>(best[slot] - side_),
                              .column = static_cast<std::uint8_t>(slot % stride_)});
    }
    return placements;
}

}  // namespace dlx::sudoku::filling
