#include "engine/residual.hpp"

#include <algorithm>

namespace dlx::detail {

bool is_choosable(const Problem& problem, Option option) {
    bool holds_primary = false;
    for (const Use use : problem.uses(option)) {
        if (problem.multiplicity(use.item).high == 0) return false;
        holds_primary |= problem.is_primary(use.item);
    }
    return holds_primary;
}

Residual whole(const Problem& problem) {
    Residual residual;
    // All multiplicities past the number of options mean the same, and smaller numbers keep sums within 31 bits.
    const auto most = static_cast<std::uint32_t>(problem.option_count() + 1);
    for (std::uint32_t number = 0; number < problem.item_count(); ++number) {
        const Item item{number};
        const auto [low, high] = problem.multiplicity(item);
        if (high == 0) continue;
        if (problem.is_primary(item)) residual.items.push_back({item, std::min(low, most), std::min(high, most)});
    }
    residual.options.reserve(problem.option_count());
    for (std::uint32_t number = 0; number < problem.option_count(); ++number) {
        if (is_choosable(problem, Option{number})) residual.options.push_back(Option{number});
    }
    return residual;
}

Problem extract(const Problem& problem, const Residual& residual, std::span<std::uint32_t> scratch) {
    constexpr std::uint32_t absent = ~0U;
    Problem rest;
    for (const Option option : residual.options) {
        for (const Use use : problem.uses(option)) scratch[index(use.item)] = absent;
    }
    for (const Demand& demand : residual.items) {
        scratch[index(demand.item)] = static_cast<std::uint32_t>(rest.add_primary({demand.need, demand.room}));
    }
    std::vector<Use> uses;
    for (const Option option : residual.options) {
        uses.clear();
        for (const auto [item, colour] : problem.uses(option)) {
            std::uint32_t& number = scratch[index(item)];
            if (number == absent) {
                if (problem.is_primary(item)) continue;
                number = static_cast<std::uint32_t>(rest.add_secondary());
            }
            uses.emplace_back(Item{number}, colour == Colour::none ? colour : rest.add_colour(problem.name(colour)));
        }
        rest.add_option(uses);
    }
    return rest;
}

}  // namespace dlx::detail
