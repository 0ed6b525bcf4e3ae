#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "questions/count/key.hpp"
#include "questions/count/memo.hpp"
#include "search/search.hpp"

namespace dlx::detail {

class Factoring;

/// What the threads of one count share.
struct CountingMemory {
    explicit CountingMemory(const Root& root) : keys(root.problem, root.residual), memo(*root.tuning.memory) {}

    /// Null for an engine that must not rest on a hash, and with hooks.
    static std::unique_ptr<CountingMemory> where_allowed(const Root& root) {
        return root.may_shortcut() ? std::make_unique<CountingMemory>(root) : nullptr;
    }

    Keys keys;
    Memo memo;
};

/// The question of how many solutions there are. Where it pays, it remembers the counts of subproblems, and counts
/// independent parts apart.
class Counting : public BasicQuestion {
public:
    /// Without `memory` it meets every solution.
    Counting(const Root& root, CountingMemory* memory);
    ~Counting();

    void begin(Tree& tree);
    bool admit(Tree& tree, Step step) { return !recalls_children_ || !recall_child(tree, step); }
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
        std::size_t depth;
        std::size_t chosen;
        Key key;
        std::optional<Count> factor;  // Set if it multiplies instead of remembering.
        Count sum_outside;
        std::uint64_t effort_before;
    };

    Verdict enter_large(Tree& tree, float expected);
    [[nodiscard]] Key key_of_path(Tree& tree) const;
    bool recall(Tree& tree, float expected);
    bool recall_child(Tree& tree, Step step);
    void add_remembered(Tree& tree, const Count& count);
    void open_subtotal(Tree& tree, Key key, std::optional<Count> factor);
    void close_subtotal(Tree& tree);
    void note_lookup(bool hit);

    CountingMemory* memory_;
    bool eager_;
    std::unique_ptr<Factoring> factoring_;
    std::vector<Subtotal> subtotals_;
    Count sum_;  // Since the last subtotal was opened.
    std::optional<std::vector<Option>> example_;

    float threshold_;    // The least expected effort at which any technique may pay.
    float odds_of_hit_;  // As seen lately.
    bool recalls_children_ = false;
    std::uint32_t recent_lookups_ = 0;
    std::uint32_t recent_hits_ = 0;
    std::uint64_t remembered_ = 0;
};

}  // namespace dlx::detail
