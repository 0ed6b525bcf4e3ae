#include "search/simplify.hpp"

#include <algorithm>

#include "common/hash.hpp"
#include "problem/lists.hpp"
#include "search/item_order.hpp"

namespace dlx::detail {
namespace {

// Drops options that lead straight to a dead end, for as long as it keeps finding them. False if none can stay.
bool drop_blockers(State& state, const Problem& problem, const std::function<bool()>& expired) {
    const std::vector<Option> options = state.residual().options;
    // Trying an option costs about as much as the options that it hides. Each find buys more tries.
    const auto allowance = static_cast<std::int64_t>(1000 + options.size());
    std::int64_t credit = allowance;
    std::size_t tries = 0;
    for (std::size_t at = 0, fruitless = 0; fruitless < options.size() && credit > 0; at = (at + 1) % options.size()) {
        const Option option = options[at];
        ++fruitless;
        if (!state.is_live(option)) continue;
        if (tries++ % 16 == 0 && expired()) break;
        const std::uint64_t before = state.links().hidings();
        const bool viable = state.take(option);
        credit -= static_cast<std::int64_t>(state.links().hidings() - before + problem.uses(option).size());
        if (viable) {
            state.undo();
            continue;
        }
        if (!state.drop({&option, 1})) return false;
        credit = std::min(allowance, credit + 200);
        fruitless = 0;
    }
    return true;
}

// Of exact items that lie in the very same options, the first speaks for all.
void forget_twins(const Problem& problem, Residual& residual) {
    std::vector<std::uint64_t> hashes(problem.item_count());
    for (const Option option : residual.options) {
        const std::uint64_t hash = mix(index(option));
        for (const Use use : problem.uses(option)) hashes[index(use.item)] += hash;
    }
    std::vector<std::pair<std::uint64_t, Item>> sorted;
    for (const Demand& demand : residual.items) {
        if (demand.exact()) sorted.emplace_back(hashes[index(demand.item)], demand.item);
    }
    std::ranges::sort(sorted);
    if (std::ranges::adjacent_find(sorted, {}, &std::pair<std::uint64_t, Item>::first) == sorted.end()) return;

    const FlatLists<Option> holders = holders_of(problem, residual.options);
    std::vector<bool> redundant(problem.item_count());
    for (std::size_t at = 1; at < sorted.size(); ++at) {
        const Item item = sorted[at].second;
        redundant[index(item)] = sorted[at].first == sorted[at - 1].first &&
                                 std::ranges::equal(holders[index(item)], holders[index(sorted[at - 1].second)]);
    }
    std::erase_if(residual.items, [&](const Demand& demand) { return redundant[index(demand.item)]; });
}

}  // namespace

void simplify(Root& root, const std::function<bool()>& expired) {
    if (expired()) return;
    State state(root.problem, root.residual, root.chosen, root.tuning);
    root.viable = state.viable() && drop_blockers(state, root.problem, expired);
    if (!root.viable) return;
    root.advance_to(state);
    if (!expired()) forget_twins(root.problem, root.residual);
    if (!expired()) order_for_a_narrow_front(root.problem, root.residual, expired);
}

}  // namespace dlx::detail
