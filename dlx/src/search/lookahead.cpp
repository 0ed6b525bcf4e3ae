#include "search/lookahead.hpp"

#include <algorithm>

namespace dlx::detail {
namespace {

constexpr std::uint32_t dead_end = ~0U;

}  // namespace

// The options that taking this one rules out.
std::uint32_t Lookahead::gain(State& state, Option option) {
    std::uint32_t& known = gains_[index(option)];
    if (known > 0) return known;
    tried_.push_back(option);
    const std::size_t before = state.live_count();
    if (!state.take(option)) return known = dead_end;
    known = static_cast<std::uint32_t>(before - state.live_count());
    state.undo();
    return known;
}

std::optional<Item> Lookahead::choose(State& state, std::uint64_t moves) {
    const Residual& residual = state.residual();
    items_ = residual.items;
    gains_.resize(std::max(gains_.size(), index(residual.options.back()) + 1));
    const std::uint64_t last_move = state.moves() + moves;

    std::optional<Item> best;
    std::uint64_t best_score = 0;
    // Each call goes on where the last one ended, so a run of dead ends does not retry the same first items.
    for (std::size_t left = items_.size(); left > 0 && state.moves() < last_move; --left) {
        next_ = next_ + 1 < items_.size() ? next_ + 1 : 0;
        const Demand& demand = items_[next_];
        if (!demand.exact()) continue;
        steps_.clear();
        state.offer(demand.item, steps_);
        if (steps_.size() != 2) continue;
        const std::uint64_t score = std::uint64_t{gain(state, steps_[0].option())} * gain(state, steps_[1].option());
        if (score <= best_score) continue;
        best = demand.item;
        best_score = score;
        if (gains_[index(steps_[0].option())] == dead_end || gains_[index(steps_[1].option())] == dead_end) break;
    }
    for (const Option option : tried_) gains_[index(option)] = 0;
    tried_.clear();
    return best;
}

}  // namespace dlx::detail
