#include "questions/count/parts.hpp"

#include <algorithm>

namespace dlx::detail {
namespace {

constexpr std::uint32_t unnumbered = ~0U;

}  // namespace

std::uint32_t PartFinder::leader(Item item) {
    auto at = static_cast<std::uint32_t>(item);
    while (parent_[at] != at) at = parent_[at] = parent_[parent_[at]];
    return at;
}

std::vector<Residual> PartFinder::lesser_parts(const Residual& residual) {
    parent_.resize(problem_.item_count());
    number_.resize(problem_.item_count());
    std::size_t count = 0;
    const auto reset = [&](Item item) {
        parent_[index(item)] = static_cast<std::uint32_t>(item);
        number_[index(item)] = unnumbered;
    };
    for (const Demand& demand : residual.items) reset(demand.item);
    for (const Option option : residual.options) {
        for (const Use use : problem_.uses(option)) reset(use.item);
    }
    for (const Option option : residual.options) {
        const std::span<const Use> uses = problem_.uses(option);
        const std::uint32_t first = leader(uses.front().item);
        for (const Use use : uses.subspan(1)) parent_[leader(use.item)] = first;
    }
    for (const Demand& demand : residual.items) {
        if (std::uint32_t& number = number_[leader(demand.item)]; number == unnumbered) number = count++;
    }
    if (count < 2) return {};

    std::vector<Residual> parts(count);
    for (const Demand& demand : residual.items) parts[number_[leader(demand.item)]].items.push_back(demand);
    for (const Option option : residual.options) {
        parts[number_[leader(problem_.uses(option).front().item)]].options.push_back(option);
    }
    std::ranges::stable_sort(parts, std::greater<>{}, [](const Residual& part) { return part.options.size(); });
    parts.erase(parts.begin());
    return parts;
}

}  // namespace dlx::detail
