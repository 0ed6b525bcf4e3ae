#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/state.hpp"
#include "techniques/relaxation/relaxation.hpp"

namespace dlx::detail {

/// Chooses an item whose options are fractional in the LP, that has few of them, and whose branches have raised the
/// bound before.
class PseudocostBranching {
public:
    struct Choice {
        /// None if no item that is needed would settle anything.
        std::optional<Item> item;
        /// Set unless the item is needed exactly once: the option to try both ways.
        std::optional<Option> pivot;
        /// Whether the relaxed solution takes whole options only.
        bool whole;
    };

    explicit PseudocostBranching(const Problem& problem) : pseudocosts_(problem.item_count()) {}

    /// Leaves out the options that `state` has dropped since. Gives nothing if none is left.
    std::optional<Choice> choose(const Relaxation& relaxation, const State& state);

    /// Records how much a branch on an item raised the bound.
    void learn(Item item, double gain);
    [[nodiscard]] double usual_gain() const { return overall_.sum / overall_.count; }

private:
    struct Pseudocost {
        double sum = 0;
        double count = 0;
    };
    struct Candidate {
        /// The sum of value × (1 − value) over the row's options.
        double fractionality = 0;
        std::uint32_t options = 0;
    };

    std::vector<Pseudocost> pseudocosts_;  // By item.
    Pseudocost overall_{1e-3, 1};
    std::vector<Candidate> candidates_;  // By row.
};

}  // namespace dlx::detail
