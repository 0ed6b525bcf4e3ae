#include "techniques/relaxation/granularity.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace dlx::detail {
namespace {

Cost held_in_range(Cost cost) { return std::clamp(cost, -unreachable, unreachable); }

Cost remainder(Cost dividend, Cost divisor) { return (dividend % divisor + divisor) % divisor; }

/// Whole prices for the items that every solution holds equally often. Taking them off the options' costs moves
/// every solution by the same amount, and may leave costs with a greater common divisor.
class Shift {
public:
    Shift(std::size_t items, std::span<const Demand> demands) : unpriced_(items), prices_(items) {
        for (const auto [item, need, room] : demands) unpriced_[index(item)] = need == room ? need : 0;
    }

    /// Prices the option's items that have no price yet so that nothing is left of its cost. Returns what is left,
    /// or nothing if the numbers grow too large.
    std::optional<Cost> absorb(std::span<const Use> uses, Cost cost) {
        for (const Use use : uses) {
            cost -= prices_[index(use.item)];
            if (std::abs(cost) > max_total_cost) return std::nullopt;
        }
        for (const Use use : uses) {
            const Cost times = std::exchange(unpriced_[index(use.item)], 0);
            if (times == 0) continue;
            if (std::abs(cost) > (max_total_cost - std::abs(total_)) / times) return std::nullopt;
            total_ += times * cost;
            prices_[index(use.item)] = std::exchange(cost, 0);
        }
        return cost;
    }

    /// What was taken off every solution.
    [[nodiscard]] Cost total() const { return total_; }

private:
    std::vector<std::uint32_t> unpriced_;  // How often an item is held, until it gets its price.
    std::vector<Cost> prices_;
    Cost total_ = 0;
};

}  // namespace

Granularity::Granularity(const Root& root, const Objective& objective) {
    if (!find(root, objective, root.residual.items)) find(root, objective, {});
}

bool Granularity::find(const Root& root, const Objective& objective, std::span<const Demand> shifted) {
    Shift shift(root.problem.item_count(), shifted);
    Cost divisor = 0;
    // An option with one item leaves no doubt about its price, so those go first.
    for (const bool single : {true, false}) {
        for (const Option option : root.residual.options) {
            const std::span<const Use> uses = root.problem.uses(option);
            if (divisor == 1) break;
            if ((uses.size() == 1) != single) continue;
            const std::optional<Cost> left = shift.absorb(uses, objective.cost(option));
            if (!left) return false;
            divisor = std::gcd(divisor, *left);
        }
    }
    // With nothing left, all solutions cost the same and any stride will do.
    stride_ = divisor == 0 ? max_total_cost : divisor;
    anchor_ = remainder(shift.total() + objective.cost(root.chosen), stride_);
    return true;
}

Cost Granularity::at_most(Cost cost) const {
    cost = held_in_range(cost);
    return held_in_range(cost - remainder(cost - anchor_, stride_));
}

Cost Granularity::at_least(Cost cost) const {
    cost = held_in_range(cost);
    return held_in_range(cost + remainder(anchor_ - cost, stride_));
}

}  // namespace dlx::detail
