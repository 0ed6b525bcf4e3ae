#include "fill/kempe_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "fill/team.hpp"

namespace dlx::sudoku::filling {
namespace {

constexpr Ticks ticks_per_kempe_step = ticks_per_move / 2;
/// Out of 256. Looking for a way off its chain costs a hole many steps along it.
constexpr unsigned relocating_odds = 40;

/// The chance that a step splits a hole in two is this over the square of the width, as the holes of a wide stack meet
/// more seldom. Few holes hardly move: most ways off a chain end at another hole.
constexpr double kempe_heat = 1.6;
constexpr int narrow_width = 8;
constexpr double certain = 1 << 24;
/// These colour most edges, even if no time is left for a turn.
constexpr int first_steps_per_hole = 6;
/// None is split at first, or while there are this many more than in the best colouring.
constexpr double cold_steps_per_cell = 10;
constexpr double most_extra_holes = 12;

}  // namespace

KempeSearch::KempeSearch(const Stack& stack, std::span<const StackPlacement> plan, std::uint64_t seed,
                         std::atomic<bool>& is_finished)
    : stack_(stack),
      is_finished_(is_finished),
      width_(stack.width),
      random_(seed),
      neighbours_(2 * stack.side * width_, given),
      nodes_(2 * stack.side) {
    const int side = stack.side;
    for (int node = 0; node < 2 * side; ++node) {
        nodes_[node].free = nodes_[node].allowed = node < side ? stack.empty[node] : stack.column_lacks[node - side];
        for (Columns left = nodes_[node].free; left != 0; left &= left - 1)
            neighbour(node, std::countr_zero(left)) = vacant;
    }
    std::vector<int> edges(nodes_.size());
    std::array<std::size_t, 2> excess{};
    for (const StackPlacement edge : plan) {
        const Hole hole{edge.row, static_cast<Node>(side + edge.digit)};
        if ((nodes_[hole.back].allowed & nodes_[hole.front].allowed) == 0) continue;
        holes_.push_back(hole);
        for (const Node end : {hole.back, hole.front})
            excess[end / side] += ++edges[end] > std::popcount(nodes_[end].allowed);
    }
    unavoidable_ = std::ranges::max(excess);
    for (std::size_t left = first_steps_per_hole * holes_.size(); left > 0 && !holes_.empty(); --left) step(0);
}

Outcome KempeSearch::advance(Ticks ticks) {
    const double width = std::max(stack_.width, narrow_width);
    const bool is_warm = spent_ >= cold_steps_per_cell * stack_.empty_cells * ticks_per_kempe_step;
    const std::uint32_t split_odds = is_warm ? certain * kempe_heat / (width * width) : 0;
    Ticks spent = 0;
    for (; spent < ticks && holes() > unavoidable_; spent += ticks_per_kempe_step) step(split_odds);
    spent_ += spent;
    if (holes() <= unavoidable_) is_finished_ = true;
    return {.kind = is_finished_ ? Outcome::given_up : Outcome::not_yet, .spent = spent};
}

void KempeSearch::step(std::uint32_t split_odds) {
    const std::size_t index = random_.below(holes_.size());
    const std::uint64_t luck = random_.next();
    const int start = (luck & UINT8_MAX) * width_ >> 8;
    const NodeState& back = nodes_[holes_[index].back];
    const NodeState& front = nodes_[holes_[index].front];
    if (const Columns common = back.free & front.free; common != 0) return take(index, any_of(common, start));

    const bool may_move = (luck >> 32 & UINT8_MAX) < relocating_odds && back.free != 0 && front.free != 0;
    if (may_move && relocate(index, luck >> 9)) return;
    if (luck >> 40 < split_odds && holes_.size() < holes() + most_extra_holes) {
        if (holes_.size() < saved_holes_) {
            saved_holes_ = holes_.size();
            saved_.assign(neighbours_.begin(), neighbours_.begin() + stack_.side * width_);
        }
        take(index, any_of(back.allowed & front.allowed, start));
    } else if (const Columns onward = back.free & front.allowed; onward != 0) {
        take(index, any_of(onward, start));
    } else {
        std::swap(holes_[index].back, holes_[index].front);
    }
}

/// Tries the colours that both ends of the hole already hold.
inline bool KempeSearch::relocate(std::size_t index, std::uint64_t luck) {
    const NodeState& back = nodes_[holes_[index].back];
    const NodeState& front = nodes_[holes_[index].front];
    const int start = (luck & UINT8_MAX) * width_ >> 8;
    const int free_at_back = any_of(back.free, start);
    const int free_at_front = stack_.any_column(front.free, luck >> 8);
    const Columns held = back.allowed & front.allowed & ~back.free & ~front.free;
    for (Columns left = std::rotr(held, start); left != 0; left &= left - 1) {
        if (try_colour(index, (std::countr_zero(left) + start) % max_stack_width, free_at_back, free_at_front))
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
        nodes_[end].free &= ~column_bit(colour);
    }
}

/// Exchanges two colours along the chain that begins at a node.
void KempeSearch::exchange(Node start, int held, int free) {
    const Columns both = column_bit(held) | column_bit(free);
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
    nodes_[node].free |= column_bit(colour);
    nodes_[other].free |= column_bit(colour);
    return other;
}

std::vector<StackPlacement> KempeSearch::placements() const {
    const std::vector<Node>& best = saved_holes_ < holes_.size() ? saved_ : neighbours_;
    std::vector<StackPlacement> placements;
    for (std::size_t slot = 0; slot < stack_.side * width_; ++slot) {
        if (best[slot] >= given) continue;
        placements.push_back({.row = static_cast<std::uint16_t>(slot / width_),
                              .digit = static_cast<std::uint16_t>(best[slot] - stack_.side),
                              .column = static_cast<std::uint8_t>(slot % width_)});
    }
    return placements;
}

}  // namespace dlx::sudoku::filling
