#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "engine/state.hpp"

namespace dlx::detail {

/// Decides which nodes are worth pricing, which costs as much as hundreds of plain nodes.
///
/// Below a node with few enough live options the search *coasts*: it goes on with the prices that it has, until it has
/// spent about what closing a node by pricing takes. The threshold rises when a subtree is finished that way, and falls
/// when it is not. Effort is counted in the state's moves and never by the clock, so that runs repeat exactly.
class Thrift {
public:
    /// Whether to pass over the node at hand without pricing it.
    bool coasts(std::size_t depth, const State& state) {
        if (under_way_) {
            under_way_ = state.moves() <= deadline_;
            if (!under_way_) threshold_ = std::max(least_threshold, threshold_ * 0.9);
            return under_way_;
        }
        size_ = static_cast<double>(state.live_count());
        if (size_ > threshold_) return false;
        under_way_ = true;
        depth_ = depth;
        const double closing_by_price = size_ * moves_per_option_ / std::max(success_, least_success);
        deadline_ = state.moves() + static_cast<std::uint64_t>(closing_by_price / 2);
        return true;
    }

    void leave(std::size_t depth) {
        if (!under_way_ || depth != depth_) return;
        under_way_ = false;
        if (2 * size_ > threshold_) threshold_ *= 1.02;
    }

    /// Records the pricing of a node: its effort, and whether it closed the node.
    void priced(std::size_t live, double moves, bool closed) {
        constexpr double recency = 1.0 / 64;
        moves_per_option_ += recency * (moves / static_cast<double>(live) - moves_per_option_);
        success_ += recency * ((closed ? 1 : 0) - success_);
    }

private:
    static constexpr double least_threshold = 8;
    /// Keeps some pricing going where it never succeeds, since a better incumbent may change that.
    static constexpr double least_success = 0.03;

    double threshold_ = 48;
    // Of recent pricings: their cost, and the part of them that closed their node.
    double moves_per_option_ = 2;
    double success_ = 0.5;

    // The subtree being coasted through: its root's depth and live options, and the move at which to give up.
    bool under_way_ = false;
    std::size_t depth_ = 0;
    double size_ = 0;
    std::uint64_t deadline_ = 0;
};

}  // namespace dlx::detail
