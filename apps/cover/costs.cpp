#include "cover/costs.hpp"

#include <cmath>
#include <vector>

#include "support/figures.hpp"

namespace dlx::app {

bool has_costs(const Problem& problem) {
    for (std::size_t number = 0; number < problem.option_count(); ++number) {
        if (problem.cost(static_cast<Option>(number)) != 0) return true;
    }
    return false;
}

Problem with_equal_costs(const Problem& problem, Cost cost) {
    Problem copy;
    for (std::size_t number = 0; number < problem.item_count(); ++number) {
        const auto item = static_cast<Item>(number);
        problem.is_primary(item) ? copy.add_primary(problem.name(item), problem.multiplicity(item))
                                 : copy.add_secondary(problem.name(item));
    }
    for (std::size_t number = 0; number < problem.option_count(); ++number) {
        const std::span<const Use> original = problem.uses(static_cast<Option>(number));
        std::vector<Use> uses(original.begin(), original.end());
        for (Use& use : uses) {
            if (use.colour != Colour::none) use.colour = copy.add_colour(problem.name(use.colour));
        }
        copy.add_option(uses, cost);
    }
    return copy;
}

std::string describe_gap(Cost cost, Cost bound) {
    if (cost == 0 && bound != 0) return "gap infinite";
    const double gap = cost == bound ? 0 : std::abs(static_cast<double>(cost - bound) / static_cast<double>(cost));
    return "gap " + fixed(100 * gap, 2) + "%";
}

}  // namespace dlx::app
