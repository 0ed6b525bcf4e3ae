#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "questions/best/branch_and_bound.hpp"
#include "questions/best/side_search.hpp"

namespace dlx::detail {

/// Branch and bound that lends some of its time to side searches.
class AssistedSearch : public BranchAndBound {
public:
    AssistedSearch(const SharedState& shared, std::uint64_t seed);

    Verdict enter(Tree& tree) { return tree.effort() >= next_turn_ ? lend_turn() : BranchAndBound::enter(tree); }
    [[nodiscard]] double side_ticks() const;

private:
    struct Side {
        std::unique_ptr<SideSearch> (*make)(const SharedState& shared, std::uint64_t seed);
        /// The main search's effort at which it is due.
        std::uint64_t next_turn;
        /// How much more effort the main search gets than it: now, after a find, and after a long time without one.
        double ratio, least_ratio, most_ratio;
        std::unique_ptr<SideSearch> search = {};
    };

    Verdict lend_turn();

    SharedState shared_;
    std::uint64_t seed_;
    std::vector<Side> sides_;
    std::uint64_t next_turn_ = std::numeric_limits<std::uint64_t>::max();
};

}  // namespace dlx::detail
