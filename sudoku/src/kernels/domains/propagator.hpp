#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/domains/network.hpp"

namespace dlx::sudoku::domains {

/// Narrows domains until no constraint can take more away. Each call returns false at a contradiction.
class Propagator {
public:
    /// The network must outlive it.
    explicit Propagator(const Network& network) : network_(network) {}

    bool start(std::span<const DigitSet> candidates);
    /// Goes on from domains that were settled before, keeping only `digits` in the cell.
    bool resume(const Domains& settled, std::size_t cell, unsigned digits);

    [[nodiscard]] const Domains& domains() const { return domains_; }
    /// After a contradiction: the cells of the last constraint that was tried.
    [[nodiscard]] std::span<const std::uint8_t> culprits() const { return culprits_; }

private:
    using Scope = std::span<const std::uint8_t>;
    /// A cell of a sum.
    struct Term {
        std::uint8_t cell;
        bool is_mirrored;
    };

    bool settle();
    bool narrow(std::size_t cell, unsigned digits);
    bool clear_peers();
    bool revise(std::size_t constraint);
    bool find_hidden_singles(Scope house);
    bool revise(Scope cells, const Network::Pair& pair);
    bool revise(Scope cells, const Network::Cage& cage);
    bool lock_candidates(Scope cells, const Network::Cage& cage, unsigned needed);
    bool revise(Scope cells, const Network::Sum& sum);
    bool complete_sum(std::span<const Term> open, int rest);

    [[nodiscard]] unsigned values_of(Term term) const {
        return term.is_mirrored ? facts[domains_[term.cell]].mirrored : domains_[term.cell];
    }
    bool narrow(Term term, unsigned values) {
        return narrow(term.cell, term.is_mirrored ? facts[values & every_digit].mirrored : values);
    }

    const Network& network_;
    Domains domains_{};
    Network::ConstraintSet waiting_{};
    /// Cells that are down to one digit, which their peers may still have.
    std::array<std::uint8_t, most_cells> solved_{};
    std::size_t solved_count_ = 0;
    Scope culprits_;
};

}  // namespace dlx::sudoku::domains
