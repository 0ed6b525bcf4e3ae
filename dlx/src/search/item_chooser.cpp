#include "search/item_chooser.hpp"

#include <algorithm>

namespace dlx::detail {

namespace {

// In a smaller subtree no choice repays looking at every item.
constexpr float least_effort = 48;

bool wants_each_item_once(const Problem& problem) {
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        if (problem.multiplicity(Item{item}) != Multiplicity{1, 1}) return false;
    }
    return true;
}

}  // namespace

ItemChooser::ItemChooser(const Root& root)
    : root_(root),
      least_effort_for_care_(root.hooks.branch || root.tuning.eager ? 0 : least_effort),
      may_scatter_(root.may_shortcut()),
      weights_(root.problem.item_count(), root.tuning.eager) {
    // There the sizes and look-ahead already choose well: weights doubled the time to count a large Sudoku.
    if (!root.tuning.eager && wants_each_item_once(root.problem)) weights_.never_use();
}

void ItemChooser::offer_with_care(State& state, float effort, std::vector<Step>& steps) {
    const auto offer = [&](std::optional<Item> item) { item ? state.offer(*item, steps) : state.offer(steps); };
    if (root_.hooks.branch) return offer(ask_hook(state));
    if (!may_scatter_) return state.offer(steps);
    const bool is_deep = effort >= Lookahead::least_effort_per_option * static_cast<float>(state.live_count());
    const std::size_t before = steps.size();
    offer(weights_.in_use() ? weights_.choose(state) : std::nullopt);
    if (steps.size() != before + 2 || !(is_deep || root_.tuning.eager)) return;
    if (const std::optional<Item> item = look_ahead(state, effort)) {
        steps.resize(before);
        offer(item);
    }
}

std::optional<Item> ItemChooser::ask_hook(State& state) const {
    const Node node = state.node();
    if (node.open_items.empty()) return std::nullopt;
    const Item item = root_.hooks.branch(node);
    if (std::ranges::count(node.open_items, item) == 0) throw Error("the branch hook chose no open item");
    return item;
}

std::optional<Item> ItemChooser::look_ahead(State& state, float effort) {
    state.repack(effort);
    // The cap keeps the job's turn from being long in coming.
    return lookahead_.choose(state, static_cast<std::uint64_t>(std::clamp(effort / 4, 20.0F, 20'000.0F)));
}

}  // namespace dlx::detail
