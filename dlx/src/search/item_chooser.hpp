#pragma once

#include <vector>

#include "engine/state.hpp"
#include "engine/step.hpp"
#include "search/lookahead.hpp"
#include "search/root.hpp"

namespace dlx::detail {

/// Algorithm X's choice of item. The usual rule is minimum remaining values: the item with the fewest options to spare,
/// which the engines find as they propagate. Every other rule is a case of `offer_with_care`.
class ItemChooser {
public:
    explicit ItemChooser(const Root& root);

    /// Appends the branches of an unsolved node, below which about `effort` moves are expected.
    void offer(State& state, float effort, std::vector<Step>& steps) {
        const auto options = static_cast<float>(static_cast<std::int32_t>(state.live_count()));
        if (effort >= care_floor_ * options) [[unlikely]]
            return offer_with_care(state, effort, steps);
        state.offer(steps);
    }

    /// Looking ahead scatters the choices, which spoils the chance of meeting a subproblem twice.
    void allow_lookahead(bool allowed);

private:
    void offer_with_care(State& state, float effort, std::vector<Step>& steps);
    void offer_by_hook(State& state, std::vector<Step>& steps) const;
    void offer_by_lookahead(State& state, float effort, std::vector<Step>& steps);

    const Root& root_;
    float care_floor_ = 0;  // The least effort, for each live option, at which to go beyond the usual rule.
    Lookahead lookahead_;
};

}  // namespace dlx::detail
