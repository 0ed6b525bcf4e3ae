#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "questions/best/open_nodes.hpp"
#include "questions/best/program_node.hpp"
#include "questions/best/shared_state.hpp"
#include "questions/best/splits.hpp"

namespace dlx::detail {

/// The program that a branch and cut searches, once its cuts are in.
struct CutRoot {
    lp::Formulation formulation;
    std::size_t rows_before_cuts = 0;
    /// What a solution costs beyond its columns, and the most that those can cost.
    Cost offset = 0;
    Cost dearest = 0;
    /// What it took to solve without cuts.
    Ticks first_work = 0;
    DualBound dual = {};
    std::vector<double> reduced_costs = {};

    /// In the program's terms. Even before there is a solution, a bound above every possible cost shows a dead end.
    [[nodiscard]] Cost cutoff(const Incumbents& incumbents) const {
        return std::min(incumbents.cutoff() - offset, dearest);
    }
};

/// One thread's part of a branch and cut. It takes the most promising open node and plunges from it, for as long as
/// the child at hand is nearly as promising as any other node.
class Plunger {
public:
    /// `root` is the program of `start`, and both must outlive it.
    Plunger(const SharedState& shared, const Root& start, const CutRoot& root);

    /// Takes one step: part of a linear program, or the choice of a split. False if no node was to be had.
    bool step(OpenNodes& open, Ticks work);

    [[nodiscard]] Ticks work() const { return node_.work() + splits_.work(); }

private:
    /// A split, or else the side that is left of one whose other side is a dead end.
    struct Decision {
        Split split;
        std::optional<std::size_t> only_side = {};
    };

    [[nodiscard]] Cost cutoff() const { return root_.cutoff(shared_.incumbents); }
    [[nodiscard]] bool has_incumbent() const { return cutoff() < root_.dearest; }
    bool begin(OpenNodes& open);
    bool go_on(OpenNodes& open, Ticks work);
    bool divide(OpenNodes& open);
    std::optional<std::size_t> try_out(Split& split, Ticks work);
    Decision choose(std::vector<Split>& splits);
    bool branch(OpenNodes& open, std::array<Restriction, 2> sides, const std::optional<Split>& split);
    bool branch_blindly(OpenNodes& open);

    SharedState shared_;
    const CutRoot& root_;
    ProgramNode node_;
    Splits splits_;
    /// What the root's reduced costs rule out at this cutoff. It stands first in every path.
    std::shared_ptr<const Restriction> fixed_;
    Cost fixed_for_ = unreachable;

    /// The bound that the plunge holds open, and what is known of the node at hand.
    std::optional<Cost> held_;
    Cost bound_ = 0;
    std::optional<OpenNode::Origin> origin_;
    bool has_fixed_ = false;
    std::vector<double> values_;
    std::uint64_t branchings_ = 0;
    Ticks probing_work_ = 0;
};

}  // namespace dlx::detail
