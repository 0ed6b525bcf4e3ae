#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/state.hpp"
#include "optimise/relaxation.hpp"

namespace dlx::detail {

/// Chooses where to branch: on an item that the relaxed solution splits between options, that has few of them, and
/// whose branches have raised the bound before.
class Brancher {
public:
    struct Choice {
        Item item;
        /// Set for an item that is not needed exactly once: the option to try both ways.
        std::optional<Option> pivot;
        /// Whether the relaxed solution takes whole options only.
        bool whole;
    };

    explicit Brancher(const Problem& problem) : gains_(problem.item_count()) {}

    /// Leaves out the options that `state` has dropped since. Gives nothing if no item is needed.
    std::optional<Choice> choose(const Relaxation& relaxation, const State& state);

    /// Records how much a branch on an item raised the bound.
    void learn(Item item, double gain);
    [[nodiscard]] double usual_gain() const { return all_gains_.sum / all_gains_.count; }

private:
    struct Gains {
        double sum = 0;
        double count = 0;
    };
    struct Spread {
        /// The sum of share × (1 − share) over the row's options.
        double split = 0;
        std::uint32_t options = 0;
    };

    std::vector<Gains> gains_;  // By item.
    Gains all_gains_{1e-3, 1};
    std::vector<Spread> spreads_;  // By row.
};

}  // namespace dlx::detail
