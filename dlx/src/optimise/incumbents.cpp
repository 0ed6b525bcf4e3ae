#include "optimise/incumbents.hpp"

#include <algorithm>
#include <iterator>

namespace dlx::detail {

void Incumbents::offer(Weight weight, std::span<const Option> options) {
    if (weight > ceiling()) return;
    Solution sorted(options.begin(), options.end());
    std::ranges::sort(sorted);

    const std::scoped_lock lock(mutex_);
    if (weight > ceiling()) return;
    if (kept_.empty() || weight < kept_.begin()->first) ++records_;
    kept_.emplace(weight, std::move(sorted));
    if (kept_.size() > wanted_) kept_.erase(std::prev(kept_.end()));
    if (kept_.size() == wanted_) ceiling_ = lattice_.at_most(kept_.rbegin()->first - 1);
}

std::optional<Solution> Incumbents::lightest() const {
    const std::scoped_lock lock(mutex_);
    return kept_.empty() ? std::nullopt : std::optional(kept_.begin()->second);
}

std::vector<std::pair<Weight, Solution>> Incumbents::list() const {
    const std::scoped_lock lock(mutex_);
    return {kept_.begin(), kept_.end()};
}

}  // namespace dlx::detail
