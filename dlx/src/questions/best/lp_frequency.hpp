#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "engine/state.hpp"

namespace dlx::detail {

/// Decides at which nodes to solve the LP, which takes as long as hundreds of plain nodes.
///
/// Below a node with few enough live options the search skips it: it goes on with the prices that it has, until it has
/// spent about what closing a node by LP takes. The threshold rises when a subtree is finished that way, and falls
/// when it is not. Effort is counted in the state's moves and never by the clock, so that runs repeat exactly.
class LpFrequency {
public:
    /// Whether to pass over the node at hand without an LP.
    bool skips(std::size_t depth, const State& state) {
        if (is_skipping_) {
            is_skipping_ = state.moves() <= deadline_;
            if (!is_skipping_) threshold_ = std::max(least_threshold, threshold_ * 0.9);
            return is_skipping_;
        }
        size_ = static_cast<double>(state.live_count());
        if (size_ > threshold_) return false;
        is_skipping_ = true;
        depth_ = depth;
        const double closing_by_lp = size_ * moves_per_option_ / std::max(success_, least_success);
        deadline_ = state.moves() + static_cast<std::uint64_t>(closing_by_lp / 2);
        return true;
    }

    void leave(std::size_t depth) {
        if (!is_skipping_ || depth != depth_) return;
        is_skipping_ = false;
        if (2 * size_ > threshold_) threshold_ *= 1.02;
    }

    /// Records the LP of a node: its effort, and whether it closed the node.
    void solved(std::size_t live, double moves, bool closed) {
        constexpr double recency = 1.0 / 64;
        moves_per_option_ += recency * (moves / static_cast<double>(live) - moves_per_option_);
        success_ += recency * ((closed ? 1 : 0) - success_);
    }

private:
    static constexpr double least_threshold = 8;
    /// Keeps some LPs going where they never succeed, since a better incumbent may change that.
    static constexpr double least_success = 0.03;

    double threshold_ = 48;
    // Of recent LPs: their cost, and the part of them that closed their node.
    double moves_per_option_ = 2;
    double success_ = 0.5;

    // The subtree without LPs: its root's depth and live options, and the move at which to give up.
    bool is_skipping_ = false;
    std::size_t depth_ = 0;
    double size_ = 0;
    std::uint64_t deadline_ = 0;
};

}  // namespace dlx::detail
