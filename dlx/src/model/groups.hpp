#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/domain.hpp"
#include "problem/lists.hpp"

namespace dlx::modelling {

/// The sets of direct variables that are known to differ. A *house* is a group with no more values than variables, so
/// that it holds each of them.
class Groups {
public:
    Groups() = default;
    Groups(std::vector<Vars> groups, const Domains& domains);

    /// The variables that share a group with it.
    [[nodiscard]] std::span<const Var> peers(Var var) const { return peers_[var]; }
    [[nodiscard]] bool are_peers(Var one, Var other) const;
    /// Splits variables, which may be repeated, into few parts that have no repeat.
    [[nodiscard]] std::vector<Vars> parts_of(Vars vars) const;
    [[nodiscard]] bool are_different(const Vars& vars) const;
    /// The houses, in runs of those that were stated one after another and do not overlap, such as a grid's rows.
    [[nodiscard]] std::vector<std::vector<Vars>> layers(const Domains& domains) const;

private:
    std::vector<Vars> groups_;  // Each is sorted.
    detail::FlatLists<std::uint32_t> groups_of_;
    detail::FlatLists<Var> peers_;
};

}  // namespace dlx::modelling
