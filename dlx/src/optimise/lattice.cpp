#include "optimise/lattice.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace dlx::detail {
namespace {

Weight held_in_range(Weight weight) { return std::clamp(weight, -unreachable, unreachable); }

Weight remainder(Weight dividend, Weight divisor) { return (dividend % divisor + divisor) % divisor; }

/// Whole prices for the items that every solution holds equally often. Taking them off the options' weights moves
/// every solution by the same amount, and may leave weights with a greater common divisor.
class Shift {
public:
    Shift(std::size_t items, std::span<const Demand> demands) : unpriced_(items), prices_(items) {
        for (const auto [item, need, room] : demands) unpriced_[index(item)] = need == room ? need : 0;
    }

    /// Prices the option's items that have no price yet so that nothing is left of its weight. Returns what is left,
    /// or nothing if the numbers grow too large.
    std::optional<Weight> absorb(std::span<const Use> uses, Weight weight) {
        for (const Use use : uses) {
            weight -= prices_[index(use.item)];
            if (std::abs(weight) > max_total_cost) return std::nullopt;
        }
        for (const Use use : uses) {
            const Weight times = std::exchange(unpriced_[index(use.item)], 0);
            if (times == 0) continue;
            if (std::abs(weight) > (max_total_cost - std::abs(total_)) / times) return std::nullopt;
            total_ += times * weight;
            prices_[index(use.item)] = std::exchange(weight, 0);
        }
        return weight;
    }

    /// What was taken off every solution.
    [[nodiscard]] Weight total() const { return total_; }

private:
    std::vector<std::uint32_t> unpriced_;  // How often an item is held, until it gets its price.
    std::vector<Weight> prices_;
    Weight total_ = 0;
};

}  // namespace

Lattice::Lattice(const Root& root, const Objective& objective) {
    if (!find(root, objective, root.residual.items)) find(root, objective, {});
}

bool Lattice::find(const Root& root, const Objective& objective, std::span<const Demand> shifted) {
    Shift shift(root.problem.item_count(), shifted);
    Weight divisor = 0;
    // An option with one item leaves no doubt about its price, so those go first.
    for (const bool single : {true, false}) {
        for (const Option option : root.residual.options) {
            const std::span<const Use> uses = root.problem.uses(option);
            if (divisor == 1) break;
            if ((uses.size() == 1) != single) continue;
            const std::optional<Weight> left = shift.absorb(uses, objective.weight(option));
            if (!left) return false;
            divisor = std::gcd(divisor, *left);
        }
    }
    // With nothing left, all solutions weigh the same and any stride will do.
    stride_ = divisor == 0 ? max_total_cost : divisor;
    anchor_ = remainder(shift.total() + objective.weight(root.chosen), stride_);
    return true;
}

Weight Lattice::at_most(Weight weight) const {
    weight = held_in_range(weight);
    return held_in_range(weight - remainder(weight - anchor_, stride_));
}

Weight Lattice::at_least(Weight weight) const {
    weight = held_in_range(weight);
    return held_in_range(weight + remainder(anchor_ - weight, stride_));
}

}  // namespace dlx::detail
