#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "questions/best/lp_frequency.hpp"
#include "questions/best/pseudocosts.hpp"
#include "questions/best/shared_state.hpp"
#include "search/search.hpp"
#include "techniques/relaxation/colour_cuts.hpp"
#include "techniques/relaxation/lp_solver.hpp"

namespace dlx::detail {

/// The question behind `best`: branch and bound.
class BranchAndBound : public BasicQuestion {
public:
    explicit BranchAndBound(const SharedState& shared);

    void begin(Tree& tree);
    Verdict enter(Tree& tree);
    bool admit(Tree& tree, Step step);
    void leave(Tree& tree);
    void solution(Tree& tree);
    void annotate(Task& task) const;
    void inherit(Cost bound) { path_.front().bound = std::max(path_.front().bound, bound); }
    [[nodiscard]] Tally tally() const { return {improvements_}; }

private:
    /// A node on the path. Those on the way down to a task have none, and the root stands in for them.
    struct Visit {
        std::size_t depth = 0;
        std::size_t chosen = 0;
        Cost spent = 0;
        /// The nearest LP at or above the node, and the reduced costs of the options chosen since.
        const NodeLp* lp = nullptr;
        double reduced_cost = 0;
        /// Whether that LP is the node's own, and then the item that it chose to branch on.
        bool has_lp = false;
        std::optional<Item> item = {};
        /// Whether the path so far agrees with a relaxed solution that takes whole options only.
        bool follows_lp = false;
        /// The best that any LP at or above the node has proved of it.
        Cost bound = -unreachable;
    };
    /// What an LP says about one option.
    struct LpColumn {
        double reduced_cost;
        double value;
    };

    [[nodiscard]] static Cost bound_below(const Visit& visit, std::span<const Step> steps);
    [[nodiscard]] Cost cutoff() const { return shared_.incumbents.cutoff(); }
    Visit& arrive(Tree& tree);
    void load(const NodeLp& lp);
    [[nodiscard]] double gap(const Visit& visit) const;
    bool is_worth_an_lp(Tree& tree, const Visit& visit);
    bool bound_by_lp(Tree& tree, Visit& visit);
    bool solve_and_fix(State& state, Visit& visit);
    void tighten(Cost limit);
    void keep_lp(Visit& visit);
    void forget_latest_lp();
    void offer_branches(Tree& tree, Visit& visit);
    void update_pseudocost(double bound);

    SharedState shared_;
    Narrower narrower_;
    ColourCuts cuts_;
    LpSolver solver_;
    PseudocostBranching branching_;
    LpFrequency frequency_;
    unsigned wait_for_cuts_ = 1;
    unsigned lps_since_cuts_ = 0;

    std::vector<Visit> path_;
    /// The first `lps_in_use_` belong to nodes on the path. The rest are kept for their memory.
    std::deque<NodeLp> lps_;
    std::size_t lps_in_use_ = 0;
    std::size_t size_in_use_ = 0;
    /// Some tens of megabytes. Past it, each new LP takes the place of the one before.
    std::size_t max_size_in_use_;
    NodeLp scratch_;
    const NodeLp* loaded_ = nullptr;
    std::vector<LpColumn> columns_;  // By option, from `loaded_`.
    std::vector<Option> too_dear_;

    /// The branch being followed: whether it follows the LP, and what the branching rule is waiting to learn of it.
    bool step_follows_lp_ = false;
    struct Observation {
        Item item;
        double bound_before;
    };
    std::optional<Observation> observation_;
    std::uint64_t improvements_ = 0;
};

}  // namespace dlx::detail
