#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace dlx::detail {

/// Decides which nodes are worth pricing, which costs as much as hundreds of plain nodes.
///
/// Below a node with few enough live options the search *coasts*: it goes on with the prices that it has, until it has
/// spent what pricing would have. The threshold rises when a subtree is finished that way, and falls when it is not.
/// Effort is counted in the state's moves and never by the clock, so that runs repeat exactly.
class Thrift {
public:
    /// Whether the node at hand lies in a subtree that is being coasted through.
    bool coasting(std::uint64_t moves) {
        if (under_way_ && moves > deadline_) {
            under_way_ = false;
            threshold_ = std::max(least_threshold, threshold_ * 0.9);
        }
        return under_way_;
    }

    /// Starts to coast at this node, if it is small enough.
    bool try_coasting(std::size_t depth, std::size_t live, std::uint64_t moves) {
        size_ = static_cast<double>(live);
        if (size_ > threshold_) return false;
        under_way_ = true;
        depth_ = depth;
        deadline_ =
            moves + static_cast<std::uint64_t>(1.0 * (size_ + 16) * moves_per_option_ / std::max(success_, 0.03));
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
    static constexpr double least_threshold = 16;

    double threshold_ = least_threshold;
    double moves_per_option_ = 2;
    double success_ = 0.5;

    bool under_way_ = false;
    std::size_t depth_ = 0;
    double size_ = 0;
    std::uint64_t deadline_ = 0;
};

}  // namespace dlx::detail
