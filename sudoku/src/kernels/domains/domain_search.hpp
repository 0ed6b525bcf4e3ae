#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/domains/network.hpp"
#include "kernels/domains/propagator.hpp"

namespace dlx::sudoku::domains {

/// Backtracking over the cells' candidates, for a grid of up to 9×9. Clauses say little about a long sum, and a few
/// operations on bits say more, so this takes a node in a small part of the time that clause learning takes a conflict.
class DomainSearch {
public:
    enum class Event { solution, exhausted, paused };

    /// The constraints must fit a `Network`.
    explicit DomainSearch(const Constraints& constraints);
    DomainSearch(const DomainSearch&) = delete;
    DomainSearch& operator=(const DomainSearch&) = delete;

    /// Goes on to the next solution, but for no more than so many nodes.
    Event advance(std::uint64_t nodes);
    /// In the solution that it has just found.
    [[nodiscard]] int digit_in(std::size_t cell) const { return facts[propagator_.domains()[cell]].sum; }
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

private:
    /// A guess, whose opposite is still to try.
    struct Guess {
        Domains before;
        std::uint8_t cell;
        Mask digit;
    };

    bool try_digits(const Domains& settled, std::size_t cell, unsigned digits);
    void blame(std::span<const std::uint8_t> cells, float amount);
    [[nodiscard]] std::size_t choose_cell() const;

    Network network_;
    Propagator propagator_;
    std::vector<Guess> guesses_;
    bool is_alive_;  // Whether the propagator's domains are still to be searched.
    std::uint64_t nodes_ = 0;

    // How often each cell has had a part in a dead end, the recent ones counting for more.
    std::array<float, most_cells> weights_{};
    float increment_ = 1;
};

}  // namespace dlx::sudoku::domains
