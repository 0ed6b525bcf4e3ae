#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "optimise/neighbourhoods.hpp"
#include "optimise/optimising.hpp"
#include "search/search.hpp"

namespace dlx::detail {

/// Spends about so many nodes on finding any solution, whatever it weighs. True unless it ran out of them.
bool search_blindly(const Campaign& campaign, std::uint64_t nodes, std::uint64_t seed);

/// Looks for good solutions out of turn. A depth-first search is slow to mend a poor choice near its root; the scout
/// makes short excursions elsewhere in the tree, each below a set of options that it takes for granted.
///
/// It proves nothing, so checkpoints need not know of it.
class Scout {
public:
    Scout(const Campaign& campaign, std::uint64_t seed);

    /// Makes one excursion. True if it found the best solution so far.
    bool explore();

    /// In moves, over all excursions.
    [[nodiscard]] std::uint64_t effort();

private:
    void round_relaxation();
    void settle_for_any();
    void improve(std::span<const Option> solution);
    bool search_below(std::span<const Option> granted, double allowance);

    Campaign campaign_;
    Random random_;
    Search<Optimising> guided_;
    std::optional<Neighbourhoods> neighbourhoods_;
    /// Effort that the tree does not see.
    std::uint64_t overhead_ = 0;
    /// For the next search that ignores weights; 0 once one has had its answer.
    std::uint64_t blind_nodes_ = 4096;
    /// The part of the relaxed solution that rounding takes for granted.
    double trust_ = 1;
    /// Rounding gets a few tries even if there is a solution, which may be a far worse one.
    int roundings_owed_ = 4;
    /// How many of a solution's options an excursion gives up.
    double radius_ = 12;
    /// The effort that an excursion may take. It grows for as long as they find nothing.
    double allowance_;
};

/// Branch and bound that lends some of its time to a scout once it has proved not to be quick.
class ScoutedOptimising : public Optimising {
public:
    ScoutedOptimising(const Campaign& campaign, std::uint64_t seed);

    Verdict enter(Tree& tree) { return tree.effort() >= next_excursion_ ? send_scout() : Optimising::enter(tree); }

private:
    Verdict send_scout();

    Campaign campaign_;
    std::uint64_t seed_;
    std::optional<Scout> scout_;
    std::uint64_t next_excursion_;
    /// How much more effort the search gets than the scout.
    double patience_ = 1;
};

}  // namespace dlx::detail
