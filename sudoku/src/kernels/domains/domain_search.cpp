#include "kernels/domains/domain_search.hpp"

#include <algorithm>
#include <bit>

namespace dlx::sudoku::domains {
namespace {

/// What a dead end adds to the weight of the cell that was guessed, and to those of the constraint that failed
/// together.
constexpr float blame_for_guess = 0.7F;
constexpr float blame_for_constraint = 3;
/// Each rule's constraint starts as if it had failed a few times.
constexpr float first_blame = 20;
/// Of the blame, from one dead end to the next.
constexpr float growth = 1 + 1 / 3000.0F;

/// By a cell's candidates: their number to the power of -1.4, or 0 if it is solved.
constexpr std::array<float, largest_side + 1> urgency{0,      0,      0.379F, 0.215F, 0.144F,
                                                      0.105F, 0.081F, 0.066F, 0.054F, 0.046F};

}  // namespace

DomainSearch::DomainSearch(const Constraints& constraints)
    : network_(constraints), propagator_(network_), is_alive_(propagator_.start(constraints.candidates)) {
    weights_.fill(1);
    for (const Network::Scope& scope : std::span(network_.scopes).subspan(network_.houses)) blame(scope, first_blame);
}

DomainSearch::Event DomainSearch::advance(std::uint64_t nodes) {
    for (const std::uint64_t end = nodes_ + nodes; nodes_ < end;) {
        if (!is_alive_) {
            if (guesses_.empty()) return Event::exhausted;
            const Guess& last = guesses_.back();
            is_alive_ = try_digits(last.before, last.cell, ~last.digit);
            guesses_.pop_back();
        } else if (const std::size_t cell = choose_cell(); cell < most_cells) {
            const Guess& guess =
                guesses_.emplace_back(Guess{propagator_.domains(), static_cast<std::uint8_t>(cell),
                                            static_cast<Mask>(lowest_of(propagator_.domains()[cell]))});
            is_alive_ = try_digits(guess.before, cell, guess.digit);
        } else {
            is_alive_ = false;
            return Event::solution;
        }
    }
    return Event::paused;
}

bool DomainSearch::try_digits(const Domains& settled, std::size_t cell, unsigned digits) {
    ++nodes_;
    if (propagator_.resume(settled, cell, digits)) return true;
    weights_[cell] += blame_for_guess * increment_;
    blame(propagator_.culprits(), blame_for_constraint * increment_);
    constexpr float highest = 1e10F;
    if ((increment_ *= growth) > highest) {
        for (float& weight : weights_) weight = (weight + 1) / highest;
        increment_ /= highest;
    }
    return false;
}

void DomainSearch::blame(std::span<const std::uint8_t> cells, float amount) {
    for (const std::uint8_t cell : cells) weights_[cell] += amount / static_cast<float>(cells.size());
}

/// By weight over size (dom/wdeg), or `most_cells` if all are solved.
std::size_t DomainSearch::choose_cell() const {
    // Positive floats compare as their bits do, and the lowest of those can carry the cell.
    constexpr std::uint32_t cell_bits = 127;
    std::uint32_t best = most_cells;
    for (std::uint32_t cell = 0; cell < most_cells; ++cell) {
        const float merit = weights_[cell] * urgency[facts[propagator_.domains()[cell]].size];
        best = std::max(best, (std::bit_cast<std::uint32_t>(merit) & ~cell_bits) | cell);
    }
    return best & cell_bits;
}

}  // namespace dlx::sudoku::domains
