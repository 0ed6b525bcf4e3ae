#include "questions/best/plunger.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

namespace dlx::detail {

Plunger::Plunger(const SharedState& shared, const Root& start, const CutRoot& root)
    : shared_(shared),
      root_(root),
      node_(start, root.formulation),
      splits_(start, root.formulation, root.rows_before_cuts) {}

bool Plunger::step(OpenNodes& open, Ticks work) {
    if (!held_) return begin(open);
    if (!go_on(open, work)) open.close(*std::exchange(held_, std::nullopt));
    return true;
}

bool Plunger::begin(OpenNodes& open) {
    const Cost limit = cutoff();
    std::optional<OpenNode> next = open.take(limit);
    if (!next) return false;
    if (std::exchange(fixed_for_, limit) != limit) {
        const std::vector<lp::Interval>& bounds = root_.formulation.program.bounds;
        Restriction fixed =
            node_.fix_by_reduced_costs(bounds, root_.reduced_costs, std::max(root_.dual.gap(limit), 0.0));
        for (lp::Variable column = 0; column < root_.formulation.program.column_count(); ++column) {
            if (bounds[column].is_fixed()) node_.restrict(column, bounds[column], fixed);
        }
        fixed_ = std::make_shared<const Restriction>(std::move(fixed));
    }
    next->path.insert(next->path.begin(), fixed_);
    bound_ = next->bound;
    origin_ = next->origin;
    has_fixed_ = false;
    if (node_.go_to(next->path, *next->basis)) {
        held_ = bound_;
    } else {
        open.close(bound_);
    }
    return true;
}

/// This and the steps below return false if the plunge is over.
bool Plunger::go_on(OpenNodes& open, Ticks work) {
    using Ending = lp::DualSimplex::Status;
    const Cost limit = cutoff();
    const Ending ending = node_.solve(limit, work);
    if (ending == Ending::unfinished) return true;
    const DualBound dual = node_.prove();
    const double objective = dual.exceeds(limit) ? static_cast<double>(limit) + 1 : node_.simplex().objective();
    if (const auto origin = std::exchange(origin_, std::nullopt);
        origin && (ending == Ending::optimal || has_incumbent()))
        splits_.learn(origin->split, origin->side, objective - origin->objective);
    if (dual.exceeds(limit)) return false;
    bound_ = std::max(bound_, dual.whole_bound());
    if (ending != Ending::optimal) return branch_blindly(open);

    Restriction fixed = std::exchange(has_fixed_, false) ? Restriction() : node_.fix_by_reduced_costs(dual.gap(limit));
    if (fixed.size() == 0) return divide(open);
    // What that forces may cut the relaxed solution off, so the program is solved once more.
    has_fixed_ = true;
    return node_.descend(std::make_shared<const Restriction>(std::move(fixed)));
}

bool Plunger::divide(OpenNodes& open) {
    node_.simplex().read_values(values_);
    std::vector<Split>& splits = splits_.list(node_, values_);
    if (splits.empty()) {
        if (const auto solution = node_.solution_at(values_))
            shared_.offer(shared_.objective.cost(*solution), *solution);
        return bound_ <= cutoff() && branch_blindly(open);
    }
    const auto [split, only_side] = choose(splits);
    if (only_side) return node_.descend(std::make_shared<const Restriction>(splits_.side_of(split, *only_side, node_)));
    return branch(open, {splits_.side_of(split, 0, node_), splits_.side_of(split, 1, node_)}, split);
}

/// Reliability branching: the most promising splits are tried out, unless their pseudocosts can be trusted. That gets
/// half of the work, and at first a few times what the root took.
Plunger::Decision Plunger::choose(std::vector<Split>& splits) {
    constexpr std::size_t most_tried = 100, patience = 8, first_patience = 24, first_branchings = 4;
    constexpr std::uint32_t reliable = 2;
    constexpr Ticks first_allowance = 4, trial_iterations = 30;
    const auto tried = splits.begin() + static_cast<std::ptrdiff_t>(std::min(splits.size(), most_tried));
    std::ranges::partial_sort(splits, tried, {}, [](const Split& split) { return -split.score(); });
    const Ticks start = work();
    if (2 * probing_work_ > start + first_allowance * root_.first_work) return {splits.front()};

    node_.mark();
    const Ticks trial = trial_iterations * node_.simplex().work() / (node_.simplex().iterations() + trial_iterations);
    Decision best{splits.front()};
    double best_score = -1;
    std::size_t since_best = 0;
    for (Split& split : std::span(splits.begin(), tried)) {
        if (since_best++ >= (branchings_ < first_branchings ? first_patience : patience) || shared_.job.expired())
            break;
        if (const auto only_side = split.trials < reliable ? try_out(split, trial) : std::nullopt) {
            best = {split, only_side};
            break;
        }
        if (split.score() <= best_score) continue;
        best = {split};
        best_score = split.score();
        since_best = 0;
    }
    probing_work_ += work() - start;
    return best;
}

/// Measures the split's gains. Returns the other side if one is a dead end.
std::optional<std::size_t> Plunger::try_out(Split& split, Ticks work) {
    const Cost limit = cutoff();
    for (const std::size_t side : {1, 0}) {
        const std::optional<double> reached = node_.probe(splits_.side_of(split, side, node_), limit, work);
        split.gains[side] = reached.value_or(static_cast<double>(limit) + 1) - node_.simplex().objective();
        if (reached || has_incumbent()) splits_.learn(split, side, split.gains[side]);
        if (!reached) return 1 - side;
    }
    return std::nullopt;
}

bool Plunger::branch(OpenNodes& open, std::array<Restriction, 2> sides, const std::optional<Split>& split) {
    // The higher side settles more, so it goes first unless it is clearly worse. A plunge goes on within this part of
    // the gap.
    constexpr double lean = 1.5, tie = 1e-3, plunge_depth = 0.5;
    ++branchings_;
    const double objective = node_.simplex().objective();
    const auto basis = std::make_shared<const lp::Basis>(node_.simplex().basis());
    const auto child = [&](std::size_t side) {
        OpenNode node{{node_.path().begin() + 1, node_.path().end()}, basis, bound_, objective};
        node.path.push_back(std::make_shared<const Restriction>(std::move(sides[side])));
        if (split) node.origin = {*split, side, objective};
        if (split) node.estimate += split->gains[side] / 2;
        return node;
    };
    const std::size_t first = !split || split->gains[1] <= lean * split->gains[0] + tie ? 1 : 0;
    open.add(child(1 - first));
    OpenNode next = child(first);
    const double best = open.best_estimate().value_or(next.estimate);
    const double gap = std::max(static_cast<double>(cutoff()) + 1 - best, 0.0);
    if (next.estimate > best + plunge_depth * gap) {
        open.add(std::move(next));
        return false;
    }
    origin_ = next.origin;
    return node_.descend(next.path.back());
}

/// Where the program has nothing to say: more solutions are wanted, or costs are too large for floating point.
bool Plunger::branch_blindly(OpenNodes& open) {
    State& state = node_.state();
    if (state.solved()) {
        shared_.offer(shared_.objective.cost(state.chosen()), state.chosen());
        return false;
    }
    std::vector<Step> steps;
    state.offer(steps);
    const Option option = steps.front().option();
    return branch(open, {Restriction{.dropped = {option}}, Restriction{.taken = {option}}}, std::nullopt);
}

}  // namespace dlx::detail
