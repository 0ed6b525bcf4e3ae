#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "questions/count/isomorphs.hpp"
#include "questions/count/key.hpp"
#include "questions/count/memo.hpp"
#include "search/search.hpp"

namespace dlx::detail {

class Factoring;

/// What the threads of one count share.
struct CountingMemory {
    explicit CountingMemory(const Root& root)
        : keys(root.problem, root.residual), memo(*root.tuning.memory), survey(root) {}

    /// Null for an engine that must not rest on a hash, and with hooks.
    static std::unique_ptr<CountingMemory> where_allowed(const Root& root) {
        return root.may_shortcut() ? std::make_unique<CountingMemory>(root) : nullptr;
    }

    Keys keys;
    Memo memo;
    Survey survey;
};

/// The question of how many solutions there are. Where it pays, it remembers the counts of subproblems, counts
/// independent parts apart, and searches one of several symmetric branches.
class Counting : public BasicQuestion {
public:
    /// Without `memory` it meets every solution.
    Counting(const Root& root, CountingMemory* memory);
    ~Counting();

    void begin(Tree& tree);
    bool admit(Tree& tree, Step step) {
        if (tree.depth() != weighted_depth_) [[likely]]
            return !recalls_children_ || !recall_child(tree, step);
        weigh_branch(tree, step);
        return true;
    }
    Verdict enter(Tree& tree) {
        const float expected = tree.expected_effort();
        // With no history to go by, a subtree may be of any size.
        return expected > 0 && expected < threshold_ ? Verdict::branch : enter_large(tree, expected);
    }
    void solution(Tree& tree) {
        sum_ += 1;
        if (!example_) [[unlikely]] {
            example_.emplace(tree.state().chosen().begin(), tree.state().chosen().end());
        }
    }
    void leave(Tree& tree) {
        while (!subtotals_.empty() && subtotals_.back().depth >= tree.depth()) close_subtotal(tree);
    }

    void annotate(Task& task) const;
    void multiply(Tree& tree, const Count& factor);
    void read_weights(Tree& tree, const Task& task, std::size_t level);
    void apply_weights(Tree& tree) { weigh_branch(tree, tree.step_at(tree.depth() - 1)); }
    [[nodiscard]] Tally tally() const;

    /// The key under which the current node is remembered. Only if there is a memory.
    [[nodiscard]] Key key_of(Tree& tree) const;
    /// The count since the last call. Only between tasks.
    Count take_count() { return std::exchange(sum_, 0); }
    /// The first solution that was met.
    [[nodiscard]] const std::optional<std::vector<Option>>& example() const { return example_; }

private:
    /// A node on the path whose subtree is summed apart, to be remembered or multiplied.
    struct Subtotal {
        enum Purpose { remembering, remembering_form, multiplying, weighing_branches, weighing };

        Purpose purpose;
        std::size_t depth;
        std::size_t chosen;
        Key key;
        std::optional<Count> factor;  // For `multiplying` and `weighing`.
        Count sum_outside;
        std::uint64_t effort_before;
    };
    /// A node on the path whose branches have weights.
    struct Weighted {
        std::size_t depth;
        std::vector<Weight> weights;

        [[nodiscard]] std::uint32_t weight(Step step) const;
    };

    Verdict enter_large(Tree& tree, float expected);
    Verdict use_parts(Tree& tree);
    Verdict use_symmetry(Tree& tree, float expected);
    void set_weights(Tree& tree, Weighted node);
    void weigh_branch(Tree& tree, Step step);
    [[nodiscard]] Key key_of_path(Tree& tree) const;
    bool recall(Tree& tree, float expected);
    bool recall_child(Tree& tree, Step step);
    void add_remembered(Tree& tree, const Count& count);
    void open_subtotal(Tree& tree, Subtotal::Purpose purpose, std::optional<Count> factor = {});
    void open_subtotal(Tree& tree, Subtotal::Purpose purpose, Key key, std::optional<Count> factor);
    void close_subtotal(Tree& tree);
    void note_lookup(bool hit);

    CountingMemory* memory_;
    bool eager_;
    std::unique_ptr<Factoring> factoring_;
    std::optional<Isomorphs> isomorphs_;
    std::vector<Subtotal> subtotals_;
    std::vector<std::vector<Key>> forms_;  // One for each subtotal that is `remembering_form`.
    std::vector<Weighted> weighted_;       // One for each that is `weighing_branches`.
    std::size_t weighted_depth_ = 0;       // Of the children of the last of those; 0 if there is none.
    Count sum_;                            // Since the last subtotal was opened.
    std::optional<std::vector<Option>> example_;

    float threshold_;    // The least expected effort at which any technique may pay.
    float odds_of_hit_;  // As seen lately.
    bool recalls_children_ = false;
    std::uint32_t recent_lookups_ = 0;
    std::uint32_t recent_hits_ = 0;
    std::uint64_t remembered_ = 0;
};

}  // namespace dlx::detail
