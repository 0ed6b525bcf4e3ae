#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "dlx/technique.hpp"
#include "questions/best/branch_and_bound.hpp"
#include "questions/best/neighbourhoods.hpp"
#include "search/search.hpp"

namespace dlx::detail {

/// Takes any solution, whatever it costs, if there is one straight down the tree.
void find_feasible(const SharedState& shared);

/// Diving and large-neighbourhood search. A depth-first search is slow to mend a poor choice near its root, so these
/// make short searches elsewhere in the tree, each below a set of fixed options.
class PrimalHeuristics final : public Technique {
public:
    PrimalHeuristics(const SharedState& shared, std::uint64_t seed);

    /// Makes one dive, or searches one neighbourhood, and hands in what it finds on the way.
    Outcome advance(Ticks ticks) override;

private:
    [[nodiscard]] std::uint64_t effort() { return subsearch_.tree().effort(); }
    void dive();
    void search_neighbourhood(std::span<const Option> solution);
    bool search_below(std::span<const Option> fixed, double effort_limit);

    SharedState shared_;
    Random random_;
    Search<BranchAndBound> subsearch_;
    std::optional<Neighbourhoods> neighbourhoods_;
    /// The part of the relaxed solution that a dive fixes.
    double fixing_rate_ = 1;
    /// Diving gets a few tries even if there is a solution, which may be a far worse one.
    int dives_owed_ = 4;
    /// How many of a solution's options a neighbourhood frees.
    double neighbourhood_size_ = 12;
    /// The effort that a run may take. It grows for as long as they find nothing.
    double effort_limit_;
};

}  // namespace dlx::detail
