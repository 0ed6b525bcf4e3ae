#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "common/random.hpp"
#include "questions/best/open_nodes.hpp"
#include "questions/best/plunger.hpp"

namespace dlx::detail {

/// Short depth-first searches for solutions, on the program of a branch and cut. Every other one keeps the options
/// that the incumbent shares with a relaxed solution (RINS), and the rest dive from the root.
class RelaxedNeighbourhoods {
public:
    /// The root must outlive it.
    RelaxedNeighbourhoods(const SharedState& shared, const CutRoot& root, std::uint64_t seed);

    /// Whether it is owed a step beside this search.
    [[nodiscard]] bool is_due(const Plunger& guide) const;
    /// Goes on with its own search, or starts one from the last relaxed solution of `guide`.
    void step(const Plunger& guide, Ticks work);
    [[nodiscard]] Ticks work() const { return plunger_.work() + work_; }

private:
    [[nodiscard]] Restriction shared_with(const Solution& incumbent, std::span<const double> values);

    SharedState shared_;
    const CutRoot& root_;
    Random random_;
    Plunger plunger_;
    std::optional<OpenNodes> open_;
    /// Of the search under way: whether it keeps part of the incumbent, when it ends, and the records before it.
    bool keeps_incumbent_ = true;
    Ticks deadline_ = 0;
    std::uint64_t records_ = 0;
    /// The part of the incumbent that is kept.
    double kept_ = 0.5;
    /// Its work for each tick of the guide. It fades while nothing is found.
    double share_ = 0.5;
    Ticks work_ = 0;
};

}  // namespace dlx::detail
