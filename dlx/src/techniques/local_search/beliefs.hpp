#pragma once

#include <cstdint>
#include <vector>

#include "common/local_search/packing.hpp"
#include "common/random.hpp"
#include "techniques/local_search/candidates.hpp"

namespace dlx::detail {

/// What choosing each option is worth beyond its items: more for the likely ones, and about 0 over a whole solution.
struct Biases {
    [[nodiscard]] Weight of(Option option) const { return usual_penalty - penalties[index(option)]; }

    std::vector<std::uint8_t> penalties;
    Weight usual_penalty = 0;
};

/// Belief propagation, which estimates how likely each option is to be in a solution. No two options may share an item.
///
/// An item tells an option 1 over the sum of what its other options told it. An option tells an item the product of
/// what its other items told it.
class Beliefs {
public:
    Beliefs(const Problem& problem, const Candidates& candidates, std::uint64_t seed);

    /// About what one round costs.
    [[nodiscard]] static Ticks ticks_per_round(const Candidates& candidates);

    /// Goes on with a round of sweeps, and takes its work off `ticks`. Returns whether the round is over, in which case
    /// `biases` is up to date.
    bool propagate(Ticks& ticks, Biases& biases);

private:
    struct OptionState {
        double odds = 1;     // The product of its items' messages.
        double average = 0;  // Of its probability. On a hard problem the messages swing, and never settle.
    };

    Ticks update(Item item);
    void restart();

    const Problem& problem_;
    const Candidates& candidates_;
    Random random_;
    std::vector<float> messages_;  // From items to options, laid out like the candidates.
    std::vector<OptionState> options_;
    std::vector<double> sums_before_;  // For the item in hand.

    // How far the round has come.
    std::uint64_t items_updated_ = 0;
    std::uint32_t options_judged_ = 0;
    double total_probability_ = 0;
    double total_penalty_ = 0;
};

}  // namespace dlx::detail
