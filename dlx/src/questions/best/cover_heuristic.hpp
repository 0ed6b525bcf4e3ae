#pragma once

#include <cstdint>
#include <vector>

#include "questions/best/shared_state.hpp"
#include "questions/best/side_search.hpp"
#include "techniques/local_search/cover_search.hpp"

namespace dlx::detail {

/// Local search on the core of a covering problem: for each item, the options of least reduced cost.
class CoverHeuristic final : public SideSearch {
public:
    /// The root must be that of a covering problem.
    CoverHeuristic(const SharedState& shared, std::uint64_t seed);

    bool run() override;
    [[nodiscard]] std::uint64_t effort() override { return search_.ticks() / ticks_per_move; }
    [[nodiscard]] double ticks() const override { return static_cast<double>(search_.ticks()); }

private:
    static constexpr Ticks ticks_per_move = 40;

    SharedState shared_;
    Root core_;
    Problem problem_;
    CoverSearch search_;
};

}  // namespace dlx::detail
