#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/domains/masks.hpp"
#include "model/constraints.hpp"

namespace dlx::sudoku::domains {

/// The constraints of a puzzle, laid out for propagation. They are numbered kind by kind, in the order of the members.
struct Network {
    static constexpr std::size_t most_constraints = 256;

    using CellSet = std::array<std::uint64_t, 2>;
    using ConstraintSet = std::array<std::uint64_t, most_constraints / 64>;
    using Scope = std::vector<std::uint8_t>;
    /// A set of digits in each lane. A spare lane holds none.
    using Sets = Mask __attribute__((vector_size(16)));

    struct Pair {
        /// For each of its two cells and that one's digit, what the other may hold.
        std::array<std::array<Mask, largest_side + 1>, 2> partners{};
    };
    struct Cage {
        std::vector<Sets> sets;
        /// By a subset of its cells: the cells outside it that see them all.
        std::vector<CellSet> seen_by;
    };
    /// A subtracted digit D counts as 10 - D, so that every term is added.
    struct Sum {
        struct Part {
            std::uint8_t end;  ///< In the scope.
            bool is_mirrored;
        };
        std::vector<Part> parts;
        int total = 0;
    };

    static bool fits(const Constraints& constraints);
    explicit Network(const Constraints& constraints);

    [[nodiscard]] bool sees(std::size_t one, std::size_t other) const {
        return (seen[one][other / 64] >> other % 64 & 1) != 0;
    }

    int side;
    std::size_t houses = 0;
    std::vector<Pair> pairs;
    std::vector<Cage> cages;
    std::vector<Sum> sums;
    /// The cells of each constraint.
    std::vector<Scope> scopes;

    // By cell: those that must differ from it, in two forms, and its constraints.
    std::array<CellSet, most_cells> seen{};
    std::array<Scope, most_cells> peers;
    std::array<ConstraintSet, most_cells> watchers{};

private:
    void add_peers(const std::vector<Cells>& groups);
    void add_scope(std::span<const Cell> cells);
    void add(const Relation& relation);
    void add(const OneOf& choice);
    void add(const SplitSum& sum);
};

}  // namespace dlx::sudoku::domains
