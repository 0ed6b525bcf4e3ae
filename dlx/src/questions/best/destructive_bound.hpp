#pragma once

#include <cstdint>

#include "dlx/technique.hpp"
#include "questions/best/branch_and_bound.hpp"

namespace dlx::detail {

/// Raises the bound by refuting ever higher costs, each in a search of its own.
///
/// A depth-first search keeps a node near its root open until almost the end, so its own bound hardly moves.
class DestructiveBound final : public Technique {
public:
    explicit DestructiveBound(const SharedState& shared) : shared_(shared), search_(shared.job.root(), shared) {}

    Outcome advance(Ticks ticks) override;

private:
    [[nodiscard]] std::uint64_t effort() { return search_.tree().effort(); }
    bool begin_pass();
    Cost end_pass();

    SharedState shared_;
    Search<BranchAndBound> search_;
    bool is_under_way_ = false;
    /// The cost that is being refuted, and how far above the bound the next will be, as a part of the gap.
    Cost target_ = 0;
    double stride_ = 1.0 / 32;
    std::uint64_t effort_at_start_ = 0;
    std::uint64_t last_effort_ = 0;
};

}  // namespace dlx::detail
