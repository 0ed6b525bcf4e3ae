#pragma once

#include <atomic>
#include <utility>

#include "search/task.hpp"
#include "search/tree.hpp"
#include "search/worker.hpp"

namespace dlx::detail {

/// What a question makes of a node.
enum class Verdict {
    branch,  ///< Search below it.
    close,   ///< It is dealt with.
    again,   ///< Ask again after the job has had its turn. This is how long work stays interruptible.
};

/// A question derives from this, hides the members that it needs, and adds `void solution(Tree&)`.
/// Each thread has its own.
struct BasicQuestion {
    /// Called at each unsolved node but those on the way down to a task. It may drop options that lead to nothing
    /// wanted, and then set the branches. If a drop fails it must say `close`.
    static Verdict enter(Tree& /*tree*/) { return Verdict::branch; }
    /// Whether to follow one of the current node's branches. Of the state it may ask only what is chosen.
    static bool admit(Tree& /*tree*/, Step /*step*/) { return true; }
    /// Called as a node that had branches, or that was entered, is left for good.
    static void leave(Tree& /*tree*/) {}
    /// Called before each task, and at the end of each slice.
    static void begin(Tree& /*tree*/) {}
    static void pause() {}
    /// Write a task's factors, weights and bound, read the bound, and read a factor at the node where it applies.
    static void annotate(Task& /*task*/) {}
    static void inherit(Cost /*bound*/) {}
    static void multiply(Tree& /*tree*/, const Count& /*factor*/) {}
    /// Read the weights of a level before it is followed, and apply them if that has led to a node.
    static void read_weights(Tree& /*tree*/, const Task& /*task*/, std::size_t /*level*/) {}
    static void apply_weights(Tree& /*tree*/) {}
    /// The solutions and remembered subproblems so far.
    static Tally tally() { return {}; }
};

/// Algorithm X, for every question and engine: the one search loop. The tree is its stack, so no solution is too deep,
/// and it can pause between any two branches.
template <class Question>
class Search final : public Worker {
public:
    template <class... Arguments>
    explicit Search(const Root& root, Arguments&&... arguments)
        : tree_(root), question_(std::forward<Arguments>(arguments)...) {}

    bool advance(std::uint64_t nodes, const std::atomic<bool>& interrupt) override {
        tree_.pause_after(nodes);
        const bool finished = algorithm_x(interrupt);
        question_.pause();
        return finished;
    }

    void begin(const Task& task) override {
        if (!tree_.state().viable()) return;
        tree_.start();
        question_.begin(tree_);
        question_.inherit(task.bound);
        auto factor = task.factors.begin();
        for (std::size_t level = 0; level < task.levels.size(); ++level) {
            for (; factor != task.factors.end() && factor->level == level; ++factor) {
                question_.multiply(tree_, factor->value);
            }
            if (!task.weights.empty()) question_.read_weights(tree_, task, level);
            const bool goes_on = tree_.replay(task.branches(level), task.levels[level].width);
            if (!task.weights.empty() && tree_.at_new_node()) question_.apply_weights(tree_);
            if (!goes_on) break;
        }
    }

    void follow(const Solution& solution) override { tree_.follow(solution); }
    void abandon() override {
        tree_.share_path();
        unwind();
    }
    bool prune(std::size_t depth) override {
        // It pauses at a new node only if the question is in the middle of it.
        if (tree_.at_new_node() || depth >= tree_.depth()) return false;
        unwind(depth);
        return true;
    }

    [[nodiscard]] std::size_t barren_depth() const override { return tree_.barren_depth(); }
    [[nodiscard]] Task snapshot() const override { return annotated(tree_.snapshot()); }
    [[nodiscard]] std::uint32_t spare() const override { return tree_.spare(); }
    Task split() override { return annotated(tree_.split()); }

    [[nodiscard]] std::uint64_t nodes() const override { return tree_.nodes(); }
    [[nodiscard]] double ticks() const override { return tree_.ticks(); }
    [[nodiscard]] Tally tally() const override { return question_.tally() += Tally{0, nodes(), 0}; }

    [[nodiscard]] Tree& tree() { return tree_; }
    [[nodiscard]] Question& question() { return question_; }

    /// Leaves each node on the path from this depth down, as if it were finished.
    void unwind(std::size_t depth = 0) {
        if (tree_.at_new_node()) leave_node();
        while (tree_.depth() > depth) {
            tree_.uncover_item();
            leave_node();
        }
    }

private:
    // True once the task is finished, false at a pause.
    bool algorithm_x(const std::atomic<bool>& interrupt) {
        for (;;) {
            if (tree_.at_new_node()) {
                const Verdict verdict = judge_node();
                if (verdict == Verdict::again) return false;
                verdict == Verdict::branch ? tree_.choose_and_cover_item() : leave_node();
            }
            // Backtrack past each item whose options have all been tried.
            while (tree_.depth() > 0 && !tree_.has_untried_branch()) {
                tree_.uncover_item();
                leave_node();
            }
            if (tree_.depth() == 0) return true;
            if (tree_.slice_left() == 0 || interrupt.load(std::memory_order_relaxed)) return false;

            // Try the item's next option.
            const Step step = tree_.next_branch();
            if (question_.admit(tree_, step)) tree_.cover_option(step);
        }
    }

    void leave_node() {
        question_.leave(tree_);
        tree_.uncover_option();
    }

    // Shows a new node to the caller's hook and to the question. A solution is handed over, and closed.
    Verdict judge_node() {
        State& state = tree_.state();
        const Hooks& hooks = tree_.root().hooks;
        for (;;) {
            if (hooks.prune && hooks.prune(state.node())) return Verdict::close;
            if (state.solved()) break;
            // The question's drops may force the rest, which the hook has yet to see.
            const Verdict verdict = question_.enter(tree_);
            if (verdict != Verdict::branch || !state.solved()) return verdict;
        }
        tree_.note_solution();
        question_.solution(tree_);
        return Verdict::close;
    }

    [[nodiscard]] Task annotated(Task task) const {
        question_.annotate(task);
        return task;
    }

    Tree tree_;
    Question question_;
};

}  // namespace dlx::detail
