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

Problem without_costs(const Problem& problem) {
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
        copy.add_option(uses);
    }
    return copy;
}

void set_cost(Json& object, std::string_view key, Decimal cost) {
    cost = cost.shortest();
    if (cost.decimals == 0) return object.set(key, cost.units);
    object.set(key, *to_number<double>(cost.text()));
    if (std::abs(cost.units) >= power_of_ten(15)) object.set(std::string(key) + "_text", cost.text());
}

Cost stored_cost(const Json& object, std::string_view key, unsigned decimals) {
    if (decimals == 0) return object.at(key).integer();
    const std::string exact = std::string(key) + "_text";
    const auto number = to_decimal(object.has(exact) ? object.at(exact).text() : object.at(key).dump(), decimals);
    const std::optional<Cost> cost = number ? number->with_decimals(decimals) : std::nullopt;
    if (!cost) throw Error("a cost in the JSON does not fit its decimals");
    return *cost;
}

std::string describe_gap(Cost cost, Cost bound) {
    if (cost == 0 && bound != 0) return "gap infinite";
    const double gap = cost == bound ? 0 : std::abs(static_cast<double>(cost - bound) / static_cast<double>(cost));
    return "gap " + fixed(100 * gap, 2) + "%";
}

}  // namespace dlx::app
