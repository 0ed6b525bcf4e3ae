#include "engine/residual.hpp"

#include <algorithm>

namespace dlx::detail {

Residual whole(const Problem& problem) {
    Residual residual;
    // All multiplicities past the number of options mean the same, and smaller numbers keep sums within 31 bits.
    const auto most = static_cast<std::uint32_t>(problem.option_count() + 1);
    for (std::uint32_t number = 0; number < problem.item_count(); ++number) {
        const Item item{number};
        const auto [low, high] = problem.multiplicity(item);
        if (problem.is_primary(item)) residual.items.push_back({item, std::min(low, most), std::min(high, most)});
    }
    residual.options.reserve(problem.option_count());
    const auto is_primary = [&](Use use) { return problem.is_primary(use.item); };
    for (std::uint32_t number = 0; number < problem.option_count(); ++number) {
        if (std::ranges::any_of(problem.uses(Option{number}), is_primary)) residual.options.push_back(Option{number});
    }
    return residual;
}

}  // namespace dlx::detail
