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
    /// Write a task's factors, and read one at the node where it applies.
    static void annotate(Task& /*task*/) {}
    static void multiply(Tree& /*tree*/, const Count& /*factor*/) {}
    /// The solutions and remembered subproblems so far.
    static Tally tally() { return {}; }
};

/// Algorithm X, for every question and engine: the one search loop. It keeps its own stack, so no solution is too
/// deep, and it can pause between any two branches.
template <class Question>
class Search final : public Worker {
public:
    template <class... Arguments>
    explicit Search(const Root& root, Arguments&&... arguments)
        : tree_(root), question_(std::forward<Arguments>(arguments)...) {}

    bool advance(std::uint64_t nodes, const std::atomic<bool>& interrupt) override {
        tree_.pause_at_ = tree_.nodes_ + nodes;
        const bool finished = run(interrupt);
        question_.pause();
        return finished;
    }

    void begin(const Task& task) override {
        at_node_ = tree_.state_.viable();
        if (!at_node_) return;
        tree_.start();
        question_.begin(tree_);
        auto factor = task.factors.begin();
        auto replayed = Tree::Replayed::deeper;
        for (std::size_t level = 0; level < task.levels.size() && replayed == Tree::Replayed::deeper; ++level) {
            for (; factor != task.factors.end() && factor->level == level; ++factor) {
                question_.multiply(tree_, factor->value);
            }
            replayed = tree_.replay(task.branches(level), task.levels[level].width);
        }
        at_node_ = replayed != Tree::Replayed::dead_end;
    }

    [[nodiscard]] Task snapshot() const override {
        Task task = tree_.snapshot(at_node_);
        question_.annotate(task);
        return task;
    }

    [[nodiscard]] std::uint32_t spare() const override { return tree_.spare(at_node_); }

    Task split() override {
        Task task = tree_.split(at_node_);
        question_.annotate(task);
        return task;
    }

    [[nodiscard]] std::uint64_t nodes() const override { return tree_.nodes_; }
    [[nodiscard]] Tally tally() const override { return question_.tally() += Tally{0, tree_.nodes_, 0}; }

    [[nodiscard]] Tree& tree() { return tree_; }
    [[nodiscard]] Question& question() { return question_; }

    /// Gives up an unfinished task.
    void abandon() {
        if (std::exchange(at_node_, false)) close();
        while (tree_.depth() > 0) {
            tree_.pop_frame();
            close();
        }
    }

private:
    bool run(const std::atomic<bool>& interrupt) {
        for (;;) {
            if (at_node_ && !visit()) return false;
            at_node_ = false;

            while (tree_.depth() > 0 && tree_.frames_.back().next == tree_.frames_.back().end) {
                tree_.pop_frame();
                close();
            }
            if (tree_.depth() == 0) return true;
            if (tree_.nodes_ >= tree_.pause_at_ || interrupt.load(std::memory_order_relaxed)) return false;

            const Step step = tree_.steps_[tree_.frames_.back().next++];
            ++tree_.nodes_;
            at_node_ = question_.admit(tree_, step) && tree_.state_.apply(step);
        }
    }

    // Closes the current node or gives it branches. False if the question wants to be asked again.
    bool visit() {
        State& state = tree_.state_;
        const Hooks& hooks = tree_.root_.hooks;
        Verdict verdict = hooks.prune && hooks.prune(tree_.node()) ? Verdict::close : Verdict::branch;
        if (verdict == Verdict::branch && !state.solved()) {
            verdict = question_.enter(tree_);
            // Its drops may have forced the rest, which the hook has yet to see.
            if (verdict == Verdict::branch && state.solved()) return visit();
        }
        if (verdict == Verdict::again) return false;
        if (verdict == Verdict::branch && !state.solved()) {
            tree_.open_node();
            return true;
        }
        if (verdict == Verdict::branch) question_.solution(tree_);
        close();
        return true;
    }

    void close() {
        question_.leave(tree_);
        tree_.close_node();
    }

    Tree tree_;
    Question question_;
    bool at_node_ = false;  // Whether the state is at a node that has no frame yet.
};

}  // namespace dlx::detail
