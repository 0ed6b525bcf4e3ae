#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "problem/lists.hpp"
#include "search/root.hpp"
#include "techniques/relaxation/relaxation.hpp"

namespace dlx::detail {

/// Tells a relaxation about colours, by clique inequalities that are added as its solution breaks them.
///
/// The options that give an item one colour fall into cliques: those that share an item with room for one, or else each
/// by itself. Of one clique from each colour, a solution holds at most one option in all. Each thread has its own.
class ColourCuts {
public:
    explicit ColourCuts(const Root& root);

    /// Adds rows that the relaxed solution breaks, at a price of 0. False if there are none.
    bool separate(Relaxation& relaxation);

    /// So far, in the units of `LpSolver::work`.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    struct Clique {
        Item item;
        Colour colour;
        /// In the relaxation at hand: its options, their total value, and the cut that it joins.
        std::uint32_t options = 0;
        std::uint32_t row = 0;
        double value = 0;
    };

    [[nodiscard]] std::span<const std::uint32_t> cliques_of(Option option) const { return memberships_[index(option)]; }
    void cut(std::span<std::uint32_t> cliques, Relaxation& relaxation);
    void add_entries(Relaxation& relaxation);

    /// By item, and then by colour. The uncoloured uses of an item are one clique.
    std::vector<Clique> cliques_;
    FlatLists<std::uint32_t> memberships_;  // By option.

    std::vector<std::uint32_t> live_;
    std::vector<double> loads_;  // By rank.
    std::vector<std::uint32_t> entries_;
    std::uint64_t work_ = 0;
};

}  // namespace dlx::detail
