#include "optimise/incumbents.hpp"

#include <algorithm>
#include <iterator>

namespace dlx::detail {

void Incumbents::offer(Cost cost, std::span<const Option> options) {
    if (cost > cutoff()) return;
    Solution sorted(options.begin(), options.end());
    std::ranges::sort(sorted);

    const std::scoped_lock lock(mutex_);
    if (cost > cutoff()) return;
    if (kept_.empty() || cost < kept_.begin()->first) ++records_;
    kept_.emplace(cost, std::move(sorted));
    if (kept_.size() > wanted_) kept_.erase(std::prev(kept_.end()));
    if (kept_.size() == wanted_) cutoff_ = granularity_.at_most(kept_.rbegin()->first - 1);
}

std::optional<Solution> Incumbents::cheapest() const {
    const std::scoped_lock lock(mutex_);
    return kept_.empty() ? std::nullopt : std::optional(kept_.begin()->second);
}

std::vector<std::pair<Cost, Solution>> Incumbents::list() const {
    const std::scoped_lock lock(mutex_);
    return {kept_.begin(), kept_.end()};
}

}  // namespace dlx::detail
