#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "common/random.hpp"
#include "dlx/search.hpp"
#include "search/search.hpp"

namespace dlx::detail {

/// The question that pauses at each solution. Given random numbers, it tries each item's options in a random order.
class Finding : public BasicQuestion {
public:
    explicit Finding(std::function<void(const Solution&)> take, std::optional<Random> random = {})
        : take_(std::move(take)), random_(random) {}

    Verdict enter(Tree& tree) {
        if (random_) random_->shuffle(tree.branch());
        return Verdict::branch;
    }

    void solution(Tree& tree) {
        solution_.assign(tree.state().chosen().begin(), tree.state().chosen().end());
        std::ranges::sort(solution_);
        take_(solution_);
        tree.pause_soon();
    }

private:
    std::function<void(const Solution&)> take_;
    std::optional<Random> random_;
    Solution solution_;
};

}  // namespace dlx::detail
