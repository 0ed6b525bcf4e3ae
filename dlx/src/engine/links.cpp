#include "engine/links.hpp"

#include <algorithm>
#include <utility>

namespace dlx::detail {

Links::Links(const Problem& problem, const Residual& residual, Option* trail, std::uint32_t chosen)
    : starts_(problem.option_count() + 1),
      heads_(problem.item_count() + 1),
      root_(static_cast<Index>(problem.item_count())),
      slack_(problem.item_count(), satisfied),
      live_(words_for(problem.option_count())),
      live_count_(residual.options.size()),
      trail_(trail),
      chosen_(chosen) {
    std::size_t node_count = root_;
    for (const Option option : residual.options) node_count += problem.uses(option).size();
    nodes_.reserve(node_count);
    colours_.reserve(node_count);
    colours_.resize(root_);
    hidden_.reserve(live_count_);

    for (Index item = 0; item < root_; ++item) {
        nodes_.push_back({item, item, item, Option{}});
        heads_[item].high = problem.is_primary(Item{item}) ? 0 : 1;
    }
    heads_[root_].previous = heads_[root_].next = root_;
    for (const auto [open, need, room] : residual.items) {
        const auto item = static_cast<Index>(open);
        heads_[item] = {heads_[root_].previous, root_, need, room, 0};
        if (need < room) roomy_.push_back(item);
        if (need == 0) continue;
        heads_[heads_[root_].previous].next = item;
        heads_[root_].previous = item;
        slack_[item] = -static_cast<std::int32_t>(need);
        ++open_count_;
    }
    for (const Option option : residual.options) flip_bit(live_.data(), index(option));
    for (Index option = 0; option < problem.option_count(); ++option) {
        starts_[option] = static_cast<Index>(nodes_.size());
        if (is_live(Option{option})) link_option(problem, Option{option});
    }
    starts_.back() = static_cast<Index>(nodes_.size());
    for (Index item = heads_[root_].previous; item != root_; item = heads_[item].previous) {
        if (slack_[item] <= 0) urgent_.push_back(item);
    }
}

void Links::link_option(const Problem& problem, Option option) {
    for (const Use use : problem.uses(option)) {
        const auto item = static_cast<Index>(use.item);
        if (heads_[item].high == 0) continue;
        const auto node = static_cast<Index>(nodes_.size());
        const Index last = nodes_[item].up;
        nodes_.push_back({last, item, item, option});
        colours_.push_back(use.colour);
        nodes_[last].down = nodes_[item].up = node;
        ++slack_[item];
    }
}

inline void Links::hide(Option option) {
    Node* const nodes = nodes_.data();
    std::int32_t* const slack = slack_.data();
    for (Index at = starts_[index(option)], end = starts_[index(option) + 1]; at < end; ++at) {
        const Node node = nodes[at];
        nodes[node.up].down = node.down;
        nodes[node.down].up = node.up;
        if (--slack[node.item] > 0) continue;
        urgent_.push_back(node.item);
        if (slack[node.item] < 0) {
            dead_ = true;
            wiped_out_ = node.item;
        }
    }
    flip_bit(live_.data(), index(option));
    --live_count_;
    hidden_.push_back(option);
}

inline void Links::unhide(Option option) {
    Node* const nodes = nodes_.data();
    for (Index at = starts_[index(option)], end = starts_[index(option) + 1]; at < end; ++at) {
        const Node node = nodes[at];
        nodes[node.up].down = nodes[node.down].up = at;
        ++slack_[node.item];
    }
    flip_bit(live_.data(), index(option));
    ++live_count_;
}

inline void Links::hold(Index item) {
    Head& head = heads_[item];
    if (head.held++ >= head.low) return;
    ++slack_[item];
    if (head.held < head.low) return;
    slack_[item] += satisfied;
    heads_[head.previous].next = head.next;
    heads_[head.next].previous = head.previous;
    --open_count_;
}

inline void Links::release(Index item) {
    Head& head = heads_[item];
    if (--head.held >= head.low) return;
    --slack_[item];
    if (head.held + 1 < head.low) return;
    slack_[item] -= satisfied;
    heads_[head.previous].next = heads_[head.next].previous = item;
    ++open_count_;
}

// Puts an option into the solution and hides all that clash with it. Gives up at the first wipe-out.
bool Links::choose(Option option) {
    ++moves_;
    trail_[chosen_++] = option;
    const Index begin = starts_[index(option)];
    const Index end = starts_[index(option) + 1];
    for (Index at = begin; at < end; ++at) hold(nodes_[at].item);
    if (is_live(option)) hide(option);
    for (Index at = begin; at < end && !dead_; ++at) {
        const Index item = nodes_[at].item;
        const Colour colour = colours_[at];
        if (heads_[item].held != heads_[item].high) continue;
        for (Index rival = nodes_[item].down; rival != item && !dead_; rival = nodes_[rival].down) {
            if (colour == Colour::none || colours_[rival] != colour) hide(nodes_[rival].option);
        }
    }
    return !dead_;
}

// Makes every forced move. Working through the queue in order finds the dead ends that are near first.
bool Links::propagate() {
    for (std::size_t next = 0; next < urgent_.size() && !dead_; ++next) {
        const Index item = urgent_[next];
        if (slack_[item] == 0) {
            choose(nodes_[nodes_[item].down].option);
        } else if (slack_[item] < 0) {
            dead_ = true;
            wiped_out_ = item;
        }
    }
    urgent_.clear();
    return !std::exchange(dead_, false);
}

void Links::cover(std::span<const Step> rivals) {
    descend();
    for (const Step step : rivals) {
        if (is_live(step.option())) hide(step.option());
    }
    // An item that is wiped out now may yet be held by the option that is taken.
    deferred_.insert(deferred_.end(), urgent_.begin(), urgent_.end());
    urgent_.clear();
    dead_ = false;
}

bool Links::take(Option option) {
    if (!levels_.empty()) urgent_.assign(deferred_.begin() + levels_.back().deferred, deferred_.end());
    descend();
    choose(option);
    if (propagate()) return true;
    undo();
    return false;
}

bool Links::drop(std::span<const Option> options) {
    for (const Option option : options) {
        if (is_live(option)) hide(option);
    }
    return propagate();
}

void Links::undo() {
    const Level level = levels_.back();
    levels_.pop_back();
    for (std::size_t at = hidden_.size(); at > level.hidden; --at) unhide(hidden_[at - 1]);
    unhidings_ += hidden_.size() - level.hidden;
    hidden_.resize(level.hidden);
    deferred_.resize(level.deferred);
    while (chosen_ > level.chosen) {
        const std::size_t option = index(trail_[--chosen_]);
        for (Index at = starts_[option + 1]; at > starts_[option]; --at) release(nodes_[at - 1].item);
    }
}

// The open item with the least slack. So that a node of a huge problem stays cheap, only the first items of the ring
// compete, along with those that the latest step has tightened.
Links::Index Links::tightest_item() const {
    constexpr std::size_t scan_limit = 4096;
    constexpr std::size_t short_scan = 64;
    Index best = heads_[root_].next;
    const bool huge = open_count_ > scan_limit;
    std::size_t left = huge ? short_scan : scan_limit;
    // After `propagate` no slack is below 1.
    for (Index item = best; item != root_ && left > 0 && slack_[best] > 1; item = heads_[item].next, --left) {
        if (slack_[item] < slack_[best]) best = item;
    }
    if (!huge || levels_.empty()) return best;
    for (std::size_t at = hidden_.size(); at > levels_.back().hidden && slack_[best] > 1; --at) {
        const std::size_t option = index(hidden_[at - 1]);
        for (Index node = starts_[option]; node < starts_[option + 1]; ++node) {
            if (slack_[nodes_[node].item] < slack_[best]) best = nodes_[node].item;
        }
    }
    return best;
}

void Links::offer(std::vector<Step>& steps) const {
    if (open_count_ > 0) return offer(Item{tightest_item()}, steps);
    // Nothing is needed any more, so each live option may be in or out.
    offer(Item{*std::ranges::find_if(roomy_, [&](Index item) { return size(item) > 0; })}, steps);
}

void Links::offer(Item item, std::vector<Step>& steps) const {
    const auto head = static_cast<Index>(item);
    if (!demand(head).exact()) return offer_both_ways(nodes_[nodes_[head].down].option, steps);
    for (Index at = nodes_[head].down; at != head; at = nodes_[at].down) steps.push_back(Step::take(nodes_[at].option));
}

Demand Links::demand(Index item) const {
    const Head& head = heads_[item];
    return {Item{item}, head.low - std::min(head.low, head.held), head.high - head.held};
}

std::uint32_t Links::size(Index item) const {
    const std::uint32_t need = demand(item).need;
    return need > 0 ? slack_[item] + need : slack_[item] - satisfied;
}

template <class Visit>
void Links::for_each_item_with_room(Visit visit) const {
    for (Index item = heads_[root_].next; item != root_; item = heads_[item].next) visit(item);
    for (const Index item : roomy_) {
        if (heads_[item].held >= heads_[item].low && size(item) > 0) visit(item);
    }
}

void Links::describe(Residual& residual) const {
    for_each_item_with_room([&](Index item) { residual.items.push_back(demand(item)); });
    for_each_bit(live_, [&](std::uint32_t option) { residual.options.push_back(Option{option}); });
}

Footprint Links::footprint() const {
    Footprint footprint(live_count_);
    for_each_item_with_room(
        [&](Index item) { demand(item).exact() ? footprint.add_exact(size(item)) : footprint.add_counted(); });
    return footprint;
}

bool Links::consistent() const {
    for (Index item = 0; item < root_; ++item) {
        std::uint32_t length = 0;
        for (Index at = nodes_[item].down; at != item; at = nodes_[at].down, ++length) {
            const Node& node = nodes_[at];
            if (node.item != item || nodes_[node.down].up != at || !is_live(node.option)) return false;
        }
        if (length != size(item)) return false;
    }
    return true;
}

}  // namespace dlx::detail
