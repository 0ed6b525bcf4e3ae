#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "optimise/branch_and_bound.hpp"
#include "optimise/neighbourhoods.hpp"
#include "search/search.hpp"

namespace dlx::detail {

/// Takes any solution, whatever it costs, if there is one straight down the tree.
void find_feasible(const SharedState& shared);

/// Diving and large-neighbourhood search. A depth-first search is slow to mend a poor choice near its root, so these
/// make short searches elsewhere in the tree, each below a set of fixed options.
///
/// They prove nothing, so checkpoints need not know of them.
class PrimalHeuristics {
public:
    PrimalHeuristics(const SharedState& shared, std::uint64_t seed);

    /// Makes one dive, or searches one neighbourhood. True if it found the best solution so far.
    bool run();

    /// In moves, over all runs.
    [[nodiscard]] std::uint64_t effort();
    [[nodiscard]] double ticks() const { return subsearch_.ticks(); }

private:
    void dive();
    void search_neighbourhood(std::span<const Option> solution);
    bool search_below(std::span<const Option> fixed, double effort_limit);

    SharedState shared_;
    Random random_;
    Search<BranchAndBound> subsearch_;
    std::optional<Neighbourhoods> neighbourhoods_;
    /// Effort that the tree does not see.
    std::uint64_t overhead_ = 0;
    /// The part of the relaxed solution that a dive fixes.
    double fixing_rate_ = 1;
    /// Diving gets a few tries even if there is a solution, which may be a far worse one.
    int dives_owed_ = 4;
    /// How many of a solution's options a neighbourhood frees.
    double neighbourhood_size_ = 12;
    /// The effort that a run may take. It grows for as long as they find nothing.
    double effort_limit_;
};

/// Branch and bound that lends some of its time to the heuristics once it has proved not to be quick.
class BranchAndBoundWithHeuristics : public BranchAndBound {
public:
    BranchAndBoundWithHeuristics(const SharedState& shared, std::uint64_t seed);

    Verdict enter(Tree& tree) { return tree.effort() >= next_call_ ? call_heuristics() : BranchAndBound::enter(tree); }
    [[nodiscard]] double side_ticks() const { return heuristics_ ? heuristics_->ticks() : 0; }

private:
    Verdict call_heuristics();

    SharedState shared_;
    std::uint64_t seed_;
    std::optional<PrimalHeuristics> heuristics_;
    std::uint64_t next_call_;
    /// How much more effort the search gets than the heuristics.
    double effort_ratio_ = 1;
};

}  // namespace dlx::detail
