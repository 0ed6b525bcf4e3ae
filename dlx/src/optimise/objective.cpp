#include "optimise/objective.hpp"

#include <algorithm>
#include <numeric>

namespace dlx::detail {

Objective::Objective(const Problem& problem, bool maximize)
    : weights_(problem.option_count()), sign_(maximize ? -1 : 1) {
    for (std::size_t option = 0; option < weights_.size(); ++option) {
        weights_[option] = sign_ * problem.cost(static_cast<Option>(option));
        if (unit_ != 1) unit_ = std::gcd(unit_, weights_[option]);
    }
    unit_ = std::max<Cost>(unit_, 1);
    if (unit_ == 1) return;
    for (Weight& weight : weights_) weight /= unit_;
}

Weight Objective::weight(std::span<const Option> options) const {
    Weight total = 0;
    for (const Option option : options) total += weight(option);
    return total;
}

Weight Objective::weight_from(Cost cost) const {
    const Cost to_minimise = sign_ * std::clamp(cost, -unreachable, unreachable);
    return to_minimise / unit_ + (to_minimise % unit_ > 0 ? 1 : 0);
}

Cost Objective::cost(Weight weight) const {
    const Weight most = max_total_cost / unit_;
    return sign_ * unit_ * std::clamp(weight, -most, most);
}

}  // namespace dlx::detail
