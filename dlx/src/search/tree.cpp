#include "search/tree.hpp"

#include <algorithm>
#include <cassert>

namespace dlx::detail {
namespace {

// Whether every solution below the node agrees with the step, as a task needs on whatever engine reads it.
[[maybe_unused]] bool has_happened(State& state, Step step) {
    const bool chosen = std::ranges::count(state.chosen(), step.option()) > 0;
    return chosen == step.takes() && !state.is_live(step.option());
}

}  // namespace

std::span<Step> Tree::branch_on(Item item) {
    state_.offer(item, steps_);
    return offered();
}

std::span<Step> Tree::branch_on(Option option) {
    offer_both_ways(option, steps_);
    return offered();
}

void Tree::commit(Step step) {
    steps_.push_back(step);
    push_frame(1);
    ++frames_.back().next;
    state_.apply(step);
}

void Tree::start() {
    // Tasks share the root, so it is worth a pack once they have cost more than one.
    state_.repack(static_cast<float>(effort()));
    state_.descend();
    shared_depth_ = fruitful_depth_ = 0;
    at_new_node_ = true;
}

// Whoever wrote the task may have known less, so some of its steps may be settled by now.
bool Tree::replay(std::span<const Step> branches, std::uint32_t width) {
    for (const Step step : branches) {
        if (state_.is_live(step.option())) continue;
        const bool chosen = std::ranges::count(state_.chosen(), step.option()) > 0;
        if (chosen != step.takes()) continue;
        // A step that has already happened leaves no solution to its siblings. It keeps its level, where a factor or a
        // weight may apply.
        steps_.push_back(step);
        push_frame(width);
        ++frames_.back().next;
        state_.descend();
        shared_depth_ = frames_.size();
        return step == branches.front();
    }
    for (const Step step : branches) {
        if (state_.is_live(step.option())) steps_.push_back(step);
    }
    const bool first_is_live = state_.is_live(branches.front().option());
    state_.repack(static_cast<float>(offered().size()));
    push_frame(width);
    shared_depth_ = frames_.size();
    if (!first_is_live) return at_new_node_ = false;
    cover_option(steps_[frames_.back().next++]);
    assert(!at_new_node_ || has_happened(state_, branches.front()));
    return at_new_node_;
}

// No question has seen these nodes, so they count as shared.
void Tree::follow(std::span<const Option> solution) {
    while (at_new_node_ && !state_.solved()) {
        state_.offer(steps_);
        const std::span<Step> branches = offered();
        const auto toward = std::ranges::find_if(branches, [&](Step step) { return agrees(solution, step); });
        const bool is_here = toward != branches.end();
        if (is_here) std::iter_swap(branches.begin(), toward);
        choose_and_cover_item();
        shared_depth_ = depth();
        if (!is_here) return;
        cover_option(steps_[frames_.back().next++]);
    }
}

Task Tree::path_to(std::size_t depth, bool with_untried) const {
    Task task;
    for (const Frame& frame : std::span(frames_).first(depth)) {
        const Step* const current = steps_.data() + frame.next - 1;
        task.add_level({current, with_untried ? steps_.data() + frame.end : current + 1}, frame.width);
    }
    return task;
}

Task Tree::snapshot() const {
    if (at_new_node_) return path_to(depth(), true);
    Task task = path_to(depth() - 1, true);
    const Frame& frame = frames_.back();
    task.add_level({steps_.data() + frame.next, steps_.data() + frame.end}, frame.width);
    return task;
}

// Half of a node's open branches, counting the one that is being searched.
std::uint32_t Tree::branches_to_give(std::size_t level) const {
    return (frames_[level].end - frames_[level].next + (at_new_node_ || level + 1 < depth() ? 1 : 0)) / 2;
}

std::uint32_t Tree::spare() const {
    for (std::size_t level = 0; level < depth(); ++level) {
        if (branches_to_give(level) > 0) return frames_[level].size_class + 1;
    }
    return 0;
}

// Gives from the node nearest the root, where the subtrees are largest.
Task Tree::split() {
    std::size_t level = 0;
    while (branches_to_give(level) == 0) ++level;
    const std::uint32_t given = branches_to_give(level);
    Frame& frame = frames_[level];
    const std::span<Step> branches = std::span(steps_).subspan(frame.begin, frame.end - frame.begin);
    Task task = path_to(level, false);
    task.add_level(branches.last(given), frame.width);
    // A frame must end where the next begins, so the branches that stay move up into the gap.
    std::shift_right(branches.begin(), branches.end(), given);
    frame.next += given;
    shared_depth_ = std::max(shared_depth_, level + 1);
    return task;
}

}  // namespace dlx::detail
