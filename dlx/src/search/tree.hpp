#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/state.hpp"
#include "engine/step.hpp"
#include "search/item_chooser.hpp"
#include "search/root.hpp"
#include "search/task.hpp"

namespace dlx::detail {

/// One thread's place in the search tree: the current node, and the branches still to try at each node above it.
class Tree {
public:
    explicit Tree(const Root& root)
        : root_(root), state_(root.problem, root.residual, root.chosen, root.tuning), chooser_(root) {}

    // The steps of Algorithm X, which only `Search` takes.

    /// Whether it stands at a node that has not been dealt with, and not between two branches of the node above.
    [[nodiscard]] bool at_new_node() const { return at_new_node_; }
    /// Chooses the new node's item, unless the question has set the branches, and covers it.
    void choose_and_cover_item() {
        const float expected = expected_effort();
        const std::size_t width = offered().empty() ? branch_expecting(expected).size() : offered().size();
        state_.repack(expected > 0 ? expected : static_cast<float>(width));
        push_frame(width);
        at_new_node_ = false;
    }
    [[nodiscard]] bool has_untried_branch() const { return frames_.back().next != frames_.back().end; }
    Step next_branch() {
        ++nodes_;
        return steps_[frames_.back().next++];
    }
    /// Covers the other items of the step's option, or drops it, and propagates. That makes a new node, or a dead end.
    void cover_option(Step step) {
        at_new_node_ = state_.apply(step);
        if (!at_new_node_) chooser_.weights().note_failure(state_);
    }
    /// Returns from the current node to its parent.
    void uncover_option() {
        state_.undo();
        shared_depth_ = std::min(shared_depth_, frames_.size());
        fruitful_depth_ = std::min(fruitful_depth_, frames_.size());
        at_new_node_ = false;
    }
    void uncover_item() {
        const Frame& frame = frames_.back();
        if (frames_.size() > shared_depth_) {
            float& usual = usual_effort_[frame.size_class];
            const auto spent = static_cast<float>(static_cast<std::int64_t>(effort() - frame.effort_before) + 1);
            usual = usual == 0 ? spent : 0.75F * usual + 0.25F * spent;
        }
        if (frame.covered) state_.undo();
        steps_.resize(frame.begin);
        frames_.pop_back();
    }

    // Tasks, as `Worker` describes them.

    /// Goes to the root of a viable state.
    void start();
    /// Follows one level of a task. False if the levels below it are not to be followed.
    bool replay(std::span<const Step> branches, std::uint32_t width);
    void follow(std::span<const Option> solution);
    void share_path() { shared_depth_ = depth() + 1; }
    [[nodiscard]] std::size_t barren_depth() const { return std::max(shared_depth_, fruitful_depth_); }
    [[nodiscard]] Task snapshot() const;
    [[nodiscard]] std::uint32_t spare() const;
    Task split();

    // What a question may use.

    [[nodiscard]] const Root& root() const { return root_; }
    [[nodiscard]] State& state() { return state_; }
    [[nodiscard]] ItemChooser& chooser() { return chooser_; }
    /// The steps from the root to the current node.
    [[nodiscard]] std::size_t depth() const { return frames_.size(); }
    [[nodiscard]] Step step_at(std::size_t level) const { return steps_[frames_[level].next - 1]; }
    /// Whether part of the subtree at this depth of the current path is, or was, in another task.
    [[nodiscard]] bool is_shared(std::size_t depth) const { return depth < shared_depth_; }
    /// Must be called when solutions are counted that the search does not meet, before their node is left.
    void note_solution() { fruitful_depth_ = depth(); }
    /// In `admit`: how many branches the current node has.
    [[nodiscard]] std::size_t parent_width() const { return frames_.back().width; }

    /// Sets the current node's branches: by the chooser, by an item of the residual, or by an option both ways. They
    /// may be reordered, and the state must not change afterwards.
    std::span<Step> branch() { return branch_expecting(expected_effort()); }
    std::span<Step> branch_expecting(float effort) {
        chooser_.offer(state_, effort, steps_);
        return offered();
    }
    std::span<Step> branch_on(Item item);
    std::span<Step> branch_on(Option option);
    /// The branches that were set, and taking back all but the first so many.
    [[nodiscard]] std::span<Step> offered() { return std::span(steps_).subspan(offered_begin()); }
    void withdraw_branches(std::size_t kept) { steps_.resize(offered_begin() + kept); }
    /// Makes `step` the current node's only branch, and follows it. It must not be a dead end.
    void commit(Step step);

    /// Nodes with about as many live options, to within 3%, share a size class, and are expected to be alike.
    [[nodiscard]] std::uint32_t size_class() const {
        const auto size = static_cast<float>(static_cast<std::int32_t>(state_.live_count()) + 1);
        return (std::bit_cast<std::uint32_t>(size) - std::bit_cast<std::uint32_t>(1.0F)) >> 18;
    }
    static constexpr std::size_t size_classes = 32 * 32;
    /// The usual effort below a node of this size class, in moves; 0 until one was searched.
    [[nodiscard]] float expected_effort() const { return usual_effort_[size_class()]; }
    /// The same by size class, for all of them.
    [[nodiscard]] std::span<const float, size_classes> usual_efforts() const { return usual_effort_; }
    [[nodiscard]] std::uint64_t effort() const { return state_.moves() + charged_; }
    /// Accounts for work that a question did outside the state.
    void charge_effort(std::uint64_t moves) { charged_ += moves; }
    void charge_nodes(std::uint64_t nodes) { nodes_ += nodes; }
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
    [[nodiscard]] double ticks() const {
        return 2 * state_.ticks() +
               static_cast<double>(30 * nodes_ + 40 * charged_ + 3 * chooser_.weights().items_compared());
    }
    /// The nodes that may be tried before the search pauses, and the job gets its turn.
    [[nodiscard]] std::uint64_t slice_left() const { return pause_at_ > nodes_ ? pause_at_ - nodes_ : 0; }
    void pause_after(std::uint64_t nodes) { pause_at_ = nodes_ + nodes; }
    void pause_soon() { pause_at_ = 0; }

private:
    /// A node on the path. Its branches are `steps_[begin, end)`, and the one before `next` is being searched.
    struct Frame {
        std::uint32_t begin, next, end;
        std::uint32_t width;
        std::uint32_t size_class;
        bool covered;  // Whether the state has a level of its own for the branches.
        std::uint64_t effort_before;
    };

    [[nodiscard]] std::uint32_t offered_begin() const { return frames_.empty() ? 0 : frames_.back().end; }
    void push_frame(std::size_t width) {
        const std::uint32_t begin = offered_begin();
        const std::span<const Step> steps = offered();
        const bool exclusive = steps.size() > 1 && steps.front().takes() && steps.back().takes();
        frames_.push_back({begin, begin, static_cast<std::uint32_t>(steps_.size()), static_cast<std::uint32_t>(width),
                           size_class(), exclusive && state_.cover(steps), effort()});
    }
    [[nodiscard]] Task path_to(std::size_t depth, bool with_untried) const;
    [[nodiscard]] std::uint32_t branches_to_give(std::size_t level) const;

    const Root& root_;
    State state_;
    ItemChooser chooser_;
    std::vector<Step> steps_;
    std::vector<Frame> frames_;
    bool at_new_node_ = false;
    std::size_t shared_depth_ = 0;
    std::size_t fruitful_depth_ = 0;  // The nodes above it have had a solution.
    std::array<float, size_classes> usual_effort_{};
    std::uint64_t charged_ = 0;
    std::uint64_t nodes_ = 0;
    std::uint64_t pause_at_ = 0;
};

}  // namespace dlx::detail
