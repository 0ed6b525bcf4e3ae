#include "questions/best/branch_and_bound.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

namespace dlx::detail {
namespace {

constexpr double dead_end = std::numeric_limits<double>::infinity();

/// A value below this is as good as none.
constexpr double slight_value = 0.05;

/// How many matrix entries the LP solver visits in the time of one move.
constexpr double entries_per_move = 25;

double bound_of(const NodeLp& lp) { return static_cast<double>(lp.spent) + lp.dual.bound(); }

}  // namespace

BranchAndBound::BranchAndBound(const SharedState& shared)
    : shared_(shared),
      narrower_(shared.job.root().problem),
      cuts_(shared.job.root()),
      solver_([&job = shared.job] { return job.expired(); }),
      branching_(shared.job.root().problem),
      max_size_in_use_(shared.job.root().tuning.eager ? 100 : std::size_t{1} << 22),
      columns_(shared.job.root().problem.option_count()) {}

void BranchAndBound::begin(Tree& /*tree*/) {
    const NodeLp& root = shared_.root;
    path_.assign(1,
                 {.chosen = shared_.job.root().chosen.size(), .spent = root.spent, .lp = &root, .bound = root.bound()});
    step_follows_lp_ = false;
}

Verdict BranchAndBound::enter(Tree& tree) {
    Visit& visit = arrive(tree);
    if (visit.reduced_cost > gap(visit)) return Verdict::close;
    if (const auto& bound = tree.root().hooks.bound) {
        if (shared_.objective.convert(bound(tree.state().node())) > cutoff()) return Verdict::close;
    }
    if (is_worth_an_lp(tree, visit) && !bound_by_lp(tree, visit)) return Verdict::close;
    observation_.reset();
    if (!tree.state().solved()) offer_branches(tree, visit);
    return Verdict::branch;
}

bool BranchAndBound::admit(Tree& /*tree*/, Step step) {
    update_pseudocost(dead_end);
    const Visit& visit = path_.back();
    load(*visit.lp);
    const LpColumn& column = columns_[index(step.option())];
    if (visit.reduced_cost + (step.takes() ? column.reduced_cost : 0) > gap(visit)) return false;

    const double agreement = step.takes() ? column.value : 1 - column.value;
    step_follows_lp_ = visit.follows_lp && agreement > 1 - 2 * slight_value;
    // A branch that the relaxed solution never considered says little about the item.
    if (visit.item && agreement > slight_value) observation_ = {*visit.item, bound_of(*visit.lp)};
    return true;
}

void BranchAndBound::leave(Tree& tree) {
    update_pseudocost(dead_end);
    frequency_.leave(tree.depth());
    if (path_.size() == 1 || path_.back().depth != tree.depth()) return;
    if (path_.back().has_lp) forget_latest_lp();
    path_.pop_back();
}

void BranchAndBound::solution(Tree& tree) {
    observation_.reset();
    const std::span<const Option> chosen = tree.state().chosen();
    const Cost cost = path_.back().spent + shared_.objective.cost(chosen.subspan(path_.back().chosen));
    if (cost > shared_.incumbents.dearest_kept()) return;
    ++improvements_;
    shared_.offer(cost, chosen);
}

// A task's open nodes are the branches that it has yet to try at each level, and the last of its path.
void BranchAndBound::annotate(Task& task) const {
    task.bound = task.levels.empty() ? path_.front().bound : unreachable;
    auto visit = path_.begin();
    for (std::size_t level = 0; level < task.levels.size(); ++level) {
        while (visit + 1 != path_.end() && visit[1].depth <= level) ++visit;
        const std::span<const Step> open = task.branches(level).subspan(level + 1 < task.levels.size() ? 1 : 0);
        if (!open.empty() && visit->bound < task.bound) task.bound = std::min(task.bound, bound_below(*visit, open));
    }
}

Cost BranchAndBound::bound_below(const Visit& visit, std::span<const Step> steps) {
    std::vector<Option> taken;
    for (const Step step : steps) {
        if (!step.takes()) return visit.bound;
        taken.push_back(step.option());
    }
    std::ranges::sort(taken);
    const NodeLp& lp = *visit.lp;
    double least = dead_end;
    for (const Relaxation::Column& column : lp.relaxation.columns) {
        if (column.reduced < least && std::ranges::binary_search(taken, column.option)) least = column.reduced;
    }
    return std::max(visit.bound, lp.bound(visit.reduced_cost + lp.dual.safe_reduced_cost(least)));
}

BranchAndBound::Visit& BranchAndBound::arrive(Tree& tree) {
    const std::span<const Option> chosen = tree.state().chosen();
    const Visit& above = path_.back();
    Visit visit{tree.depth(), chosen.size(), above.spent, above.lp, above.reduced_cost};
    visit.follows_lp = step_follows_lp_;
    load(*above.lp);
    for (const Option option : chosen.subspan(above.chosen)) {
        visit.spent += shared_.objective.cost(option);
        visit.reduced_cost += columns_[index(option)].reduced_cost;
    }
    visit.bound = std::max(above.bound, visit.lp->bound(visit.reduced_cost));
    return path_.emplace_back(visit);
}

void BranchAndBound::load(const NodeLp& lp) {
    if (std::exchange(loaded_, &lp) == &lp) return;
    for (const Relaxation::Column& column : lp.relaxation.columns) {
        columns_[index(column.option)] = {lp.dual.safe_reduced_cost(column.reduced), column.value};
    }
}

/// The most reduced cost that a solution of interest can have under a node's LP.
double BranchAndBound::gap(const Visit& visit) const { return visit.lp->dual.gap(cutoff() - visit.lp->spent); }

bool BranchAndBound::is_worth_an_lp(Tree& tree, const Visit& visit) {
    if (tree.root().tuning.eager) return true;
    return !visit.follows_lp && !frequency_.skips(visit.depth, tree.state());
}

/// Solves the node's LP and fixes options by their reduced costs. False if nothing of interest is left.
bool BranchAndBound::bound_by_lp(Tree& tree, Visit& visit) {
    State& state = tree.state();
    const std::size_t live = state.live_count();
    const std::uint64_t work_before = solver_.work() + cuts_.work();

    bool open = solve_and_fix(state, visit);
    // Drops that force a move leave a different problem.
    while (open && state.chosen().size() > visit.chosen && !state.solved()) open = solve_and_fix(state, visit);

    const double moves = static_cast<double>(solver_.work() + cuts_.work() - work_before) / entries_per_move;
    tree.charge_effort(static_cast<std::uint64_t>(moves));
    frequency_.solved(live, moves, !open);
    // Slices are sized by the cost of the nodes before, and this one may have cost far more.
    tree.pause_soon();
    return open;
}

bool BranchAndBound::solve_and_fix(State& state, Visit& visit) {
    const Objective& objective = shared_.objective;
    visit.spent += objective.cost(state.chosen().subspan(visit.chosen));
    visit.chosen = state.chosen().size();

    const Residual& left = state.residual();
    Cost dearest = 0;
    for (const Option option : left.options) dearest += std::max<Cost>(objective.cost(option), 0);
    // Even before there is a solution to beat, a bound above every possible cost shows a dead end.
    const Cost limit = std::min(cutoff() - visit.spent, dearest);

    narrower_.narrow(visit.lp->relaxation, left, scratch_.relaxation);
    scratch_.spent = visit.spent;
    scratch_.dual = solver_.refine(scratch_.relaxation, limit);
    tighten(limit);
    const DualBound dual = scratch_.dual;
    if (dual.exceeds(limit)) return false;
    update_pseudocost(bound_of(scratch_));
    keep_lp(visit);

    const double most = gap(visit);
    too_dear_.clear();
    for (const Relaxation::Column& column : visit.lp->relaxation.columns) {
        if (dual.safe_reduced_cost(column.reduced) > most) too_dear_.push_back(column.option);
    }
    return too_dear_.empty() || state.drop(too_dear_);
}

/// Adds a round of cuts to the scratch LP. Each round that closes little of the gap doubles the wait for the next.
void BranchAndBound::tighten(Cost limit) {
    constexpr double useful_gain = 0.3;
    constexpr unsigned longest_wait = 256;
    const double gap_before = scratch_.dual.gap(limit);
    if (gap_before < 0 || ++lps_since_cuts_ < wait_for_cuts_) return;
    lps_since_cuts_ = 0;
    if (!cuts_.separate(scratch_.relaxation)) return;
    scratch_.dual = solver_.refine(scratch_.relaxation, limit);
    const bool useful = scratch_.dual.gap(limit) < (1 - useful_gain) * gap_before;
    wait_for_cuts_ = useful ? std::max(wait_for_cuts_ / 4, 1U) : std::min(2 * wait_for_cuts_, longest_wait);
}

/// Makes the scratch LP the node's own.
void BranchAndBound::keep_lp(Visit& visit) {
    if (visit.has_lp || size_in_use_ > max_size_in_use_) forget_latest_lp();
    if (lps_in_use_ == lps_.size()) lps_.emplace_back();
    NodeLp& kept = lps_[lps_in_use_++];
    kept = scratch_;
    size_in_use_ += kept.relaxation.size();
    visit.lp = &kept;
    visit.reduced_cost = 0;
    visit.has_lp = true;
    visit.bound = std::max(visit.bound, kept.bound());
    loaded_ = nullptr;
}

/// The nodes that relied on it fall back on the LP before.
void BranchAndBound::forget_latest_lp() {
    const NodeLp& latest = lps_[--lps_in_use_];
    size_in_use_ -= latest.relaxation.size();
    const auto relies = [&](const Visit& visit) { return visit.lp == &latest; };
    const auto above = std::find_if_not(path_.rbegin(), path_.rend(), relies);
    for (Visit& visit : std::span(above.base(), path_.end())) {
        visit = {.depth = visit.depth,
                 .chosen = visit.chosen,
                 .spent = visit.spent,
                 .lp = above->lp,
                 .reduced_cost = above->reduced_cost,
                 .bound = visit.bound};
    }
}

void BranchAndBound::offer_branches(Tree& tree, Visit& visit) {
    const NodeLp& lp = *visit.lp;
    std::optional<PseudocostBranching::Choice> choice;
    if (visit.has_lp && !tree.root().hooks.branch) choice = branching_.choose(lp.relaxation, tree.state());
    if (choice) {
        visit.item = choice->item;
        visit.follows_lp = choice->whole;
    }
    const std::span<Step> steps = !choice         ? tree.branch()
                                  : choice->pivot ? tree.branch_on(*choice->pivot)
                                                  : tree.branch_on(*choice->item);
    load(lp);
    // The most promising first: the branch that the relaxed solution leans to, and among equals the cheapest.
    std::ranges::sort(steps, {}, [&](Step step) {
        const LpColumn& column = columns_[index(step.option())];
        return step.takes() ? std::tuple(-column.value, column.reduced_cost, step.option())
                            : std::tuple(-slight_value, 0.0, step.option());
    });
}

/// Tells the branching rule the bound that its latest branch led to.
void BranchAndBound::update_pseudocost(double bound) {
    if (!observation_) return;
    // A closed branch gained the whole gap, but a poor incumbent or none would make that swamp all other gains.
    const double gap = static_cast<double>(cutoff()) + 1 - observation_->bound_before;
    const double ample_gain = 3 * branching_.usual_gain() + shared_.root.relaxation.penalty;
    branching_.learn(observation_->item,
                     bound == dead_end ? std::min(gap, ample_gain) : bound - observation_->bound_before);
    observation_.reset();
}

}  // namespace dlx::detail
