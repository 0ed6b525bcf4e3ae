#include "questions/count/key.hpp"

#include <algorithm>

#include "common/random.hpp"

namespace dlx::detail {

Keys::Keys(const Problem& problem, const Residual& root)
    : option_keys_(problem.option_count()), item_keys_(problem.item_count()) {
    const auto is_primary = [&](Use use) { return problem.is_primary(use.item); };
    const auto all_primary = [&](Option option) { return std::ranges::all_of(problem.uses(option), is_primary); };
    additive_ = std::ranges::all_of(root.items, &Demand::exact) && std::ranges::all_of(root.options, all_primary);

    Random random(0);
    for (Key& key : item_keys_) key = {random.next(), random.next()};
    for (const Option option : root.options) {
        Key& key = option_keys_[index(option)];
        if (!additive_) {
            key = {random.next(), random.next()};
            continue;
        }
        for (const Use use : problem.uses(option)) key += item_keys_[index(use.item)];
    }
}

Key Keys::of(const Residual& residual) const {
    Key sum = origin + of(residual.options);
    for (const Demand& demand : residual.items) {
        const Key item = item_keys_[index(demand.item)];
        const std::uint64_t counts = std::uint64_t{demand.need} << 32 | demand.room;
        sum += demand.exact() ? item : Key{mix(item.low ^ counts), mix(item.high ^ counts)};
    }
    return sum;
}

}  // namespace dlx::detail
