#pragma once

#include <cstdint>
#include <vector>

#include "dlx/technique.hpp"
#include "questions/best/shared_state.hpp"
#include "techniques/local_search/cover_search.hpp"

namespace dlx::detail {

/// Local search on the core of a covering problem: for each item, the options of least reduced cost.
class CoverHeuristic final : public Technique {
public:
    /// The root must be that of a covering problem.
    CoverHeuristic(const SharedState& shared, std::uint64_t seed);

    Outcome advance(Ticks ticks) override;

private:
    SharedState shared_;
    Root core_;
    Problem problem_;
    CoverSearch search_;
};

}  // namespace dlx::detail
