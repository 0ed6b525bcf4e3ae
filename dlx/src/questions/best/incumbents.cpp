#include "questions/best/incumbents.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>

namespace dlx::detail {

Incumbents::Incumbents(const Goal& goal, const Objective& objective, const Granularity& granularity)
    : goal_(goal),
      objective_(objective),
      granularity_(granularity),
      dearest_kept_((goal.better_than ? objective.convert(*goal.better_than) : unreachable) - 1),
      cutoff_(granularity.at_most(dearest_kept())) {}

void Incumbents::offer(Cost cost, std::span<const Option> options) {
    if (cost > dearest_kept()) return;
    Solution sorted(options.begin(), options.end());
    std::ranges::sort(sorted);

    const std::scoped_lock lock(mutex_);
    if (cost > dearest_kept()) return;
    if (kept_.empty() || cost < kept_.begin()->first) {
        ++records_;
        if (goal_.on_improvement) goal_.on_improvement({objective_.convert(cost), sorted});
    }
    kept_.emplace(cost, std::move(sorted));
    if (kept_.size() > goal_.top) kept_.erase(std::prev(kept_.end()));
    if (kept_.size() < goal_.top) return;
    const Cost last = kept_.rbegin()->first;
    const auto slack = static_cast<Cost>(goal_.gap * static_cast<double>(std::abs(last)));
    dearest_kept_ = last - 1;
    cutoff_ = std::min(cutoff(), granularity_.at_most(last - slack - 1));
}

void Incumbents::raise_floor(Cost floor) {
    const std::scoped_lock lock(mutex_);
    floor_ = std::max(floor_.load(), granularity_.at_least(floor));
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
