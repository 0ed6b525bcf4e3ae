#pragma once

#include "support/problems.hpp"

namespace dlx::testing {

/// A `random_problem` with one more item, which every third option holds and no solution may.
inline Problem with_barred_item(const Problem& problem) {
    Problem barred;
    for (std::uint32_t number = 0; number < problem.item_count(); ++number) {
        const Item item{number};
        problem.is_primary(item) ? barred.add_primary({}, problem.multiplicity(item)) : barred.add_secondary();
    }
    const Item never = barred.add_primary({}, {0, 0});
    barred.add_colour("red");
    barred.add_colour("blue");
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        std::vector<Use> uses(problem.uses(Option{option}).begin(), problem.uses(Option{option}).end());
        if (option % 3 == 2) uses.emplace_back(never);
        barred.add_option(uses, problem.cost(Option{option}));
    }
    return barred;
}

}  // namespace dlx::testing
