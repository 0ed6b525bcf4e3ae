#include "cover/costs.hpp"

#include <algorithm>
#include <vector>

namespace dlx::app {

namespace {

enum class Change { drop_costs, lift_ceilings };

Problem changed(const Problem& problem, Change change) {
    Problem copy;
    for (std::size_t number = 0; number < problem.item_count(); ++number) {
        const auto item = static_cast<Item>(number);
        Multiplicity times = problem.multiplicity(item);
        if (change == Change::lift_ceilings) times.high = std::max<std::uint32_t>(times.high, problem.option_count());
        problem.is_primary(item) ? copy.add_primary(problem.name(item), times) : copy.add_secondary(problem.name(item));
    }
    for (std::size_t number = 0; number < problem.option_count(); ++number) {
        const std::span<const Use> original = problem.uses(static_cast<Option>(number));
        std::vector<Use> uses(original.begin(), original.end());
        for (Use& use : uses) {
            if (use.colour != Colour::none) use.colour = copy.add_colour(problem.name(use.colour));
        }
        copy.add_option(uses, change == Change::drop_costs ? 0 : problem.cost(static_cast<Option>(number)));
    }
    return copy;
}

}  // namespace

bool has_costs(const Problem& problem) {
    for (std::size_t number = 0; number < problem.option_count(); ++number) {
        if (problem.cost(static_cast<Option>(number)) != 0) return true;
    }
    return false;
}

Problem without_costs(const Problem& problem) { return changed(problem, Change::drop_costs); }

Problem as_covering(const Problem& problem) { return changed(problem, Change::lift_ceilings); }

}  // namespace dlx::app
