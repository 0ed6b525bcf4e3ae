#include "search/item_chooser.hpp"

#include <algorithm>
#include <limits>

namespace dlx::detail {

ItemChooser::ItemChooser(const Root& root) : root_(root) { allow_lookahead(true); }

void ItemChooser::allow_lookahead(bool allowed) {
    if (root_.hooks.branch) return;
    const float floor = root_.tuning.eager ? 0 : Lookahead::least_effort_per_option;
    care_floor_ = allowed && root_.may_shortcut() ? floor : std::numeric_limits<float>::infinity();
}

void ItemChooser::offer_with_care(State& state, float effort, std::vector<Step>& steps) {
    if (root_.hooks.branch) return offer_by_hook(state, steps);
    offer_by_lookahead(state, effort, steps);
}

void ItemChooser::offer_by_hook(State& state, std::vector<Step>& steps) const {
    const Node node = state.node();
    if (node.open_items.empty()) return state.offer(steps);
    const Item item = root_.hooks.branch(node);
    if (std::ranges::count(node.open_items, item) == 0) throw Error("the branch hook chose no open item");
    state.offer(item, steps);
}

void ItemChooser::offer_by_lookahead(State& state, float effort, std::vector<Step>& steps) {
    const std::size_t before = steps.size();
    state.offer(steps);
    if (steps.size() != before + 2) return;
    state.repack(effort);
    // The cap keeps the job's turn from being long in coming.
    const auto moves = static_cast<std::uint64_t>(std::clamp(effort / 4, 20.0F, 20'000.0F));
    if (const std::optional<Item> item = lookahead_.choose(state, moves)) {
        steps.resize(before);
        state.offer(*item, steps);
    }
}

}  // namespace dlx::detail
