#pragma once

#include <optional>
#include <vector>

#include "engine/state.hpp"
#include "engine/step.hpp"
#include "search/lookahead.hpp"
#include "search/root.hpp"
#include "search/weights.hpp"

namespace dlx::detail {

/// Algorithm X's choice of item. The usual rule is minimum remaining values: the item with the fewest options to spare,
/// which the engines find as they propagate. Every other rule is a case of `offer_with_care`.
class ItemChooser {
public:
    explicit ItemChooser(const Root& root);

    /// Appends the branches of an unsolved node, below which about `effort` moves are expected: 0 if unknown.
    void offer(State& state, float effort, std::vector<Step>& steps) {
        if (effort >= least_effort_for_care_ || effort == 0) [[unlikely]]
            return offer_with_care(state, effort, steps);
        state.offer(steps);
    }

    /// Look-ahead and weights scatter the choices, which spoils the chance of meeting a subproblem twice.
    void allow_scattering(bool allowed) { may_scatter_ = allowed && root_.may_shortcut(); }
    [[nodiscard]] Weights& weights() { return weights_; }
    [[nodiscard]] const Weights& weights() const { return weights_; }

private:
    void offer_with_care(State& state, float effort, std::vector<Step>& steps);
    [[nodiscard]] std::optional<Item> ask_hook(State& state) const;
    std::optional<Item> look_ahead(State& state, float effort);

    const Root& root_;
    float least_effort_for_care_;
    bool may_scatter_;
    Lookahead lookahead_;
    Weights weights_;
};

}  // namespace dlx::detail
