#include "optimise/optimising.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

namespace dlx::detail {
namespace {

constexpr double dead_end = std::numeric_limits<double>::infinity();

/// A share below this is as good as none.
constexpr double slight_share = 0.05;

/// How many matrix entries pricing visits in the time of one move.
constexpr double entries_per_move = 25;

double bound_of(const Pricing& pricing) { return static_cast<double>(pricing.spent) + pricing.certificate.bound(); }

}  // namespace

Optimising::Optimising(const Campaign& campaign)
    : campaign_(campaign),
      narrower_(campaign.job.root().problem),
      pricer_([&job = campaign.job] { return job.expired(); }),
      brancher_(campaign.job.root().problem),
      max_size_in_use_(campaign.job.root().tuning.eager ? 100 : std::size_t{1} << 22),
      advice_(campaign.job.root().problem.option_count()) {}

void Optimising::begin(Tree& /*tree*/) {
    const Pricing& root = campaign_.root;
    path_.assign(1, {.chosen = campaign_.job.root().chosen.size(), .spent = root.spent, .pricing = &root});
    step_on_plan_ = false;
}

Verdict Optimising::enter(Tree& tree) {
    Visit& visit = arrive(tree);
    if (visit.surcharge > spare(visit)) return Verdict::close;
    if (const auto& bound = tree.root().hooks.bound) {
        if (campaign_.objective.to_weight(bound(tree.node())) > campaign_.incumbents.ceiling()) return Verdict::close;
    }
    if (worth_pricing(tree, visit) && !price(tree, visit)) return Verdict::close;
    trial_.reset();
    if (!tree.state().solved()) offer_branches(tree, visit);
    return Verdict::branch;
}

bool Optimising::admit(Tree& /*tree*/, Step step) {
    settle_trial(dead_end);
    const Visit& visit = path_.back();
    consult(*visit.pricing);
    const Advice& advice = advice_[index(step.option())];
    if (visit.surcharge + (step.takes() ? advice.surcharge : 0) > spare(visit)) return false;

    const double agreement = step.takes() ? advice.share : 1 - advice.share;
    step_on_plan_ = visit.on_plan && agreement > 1 - 2 * slight_share;
    // A branch that the relaxed solution never considered says little about the item.
    if (visit.item && agreement > slight_share) trial_ = {*visit.item, bound_of(*visit.pricing)};
    return true;
}

void Optimising::leave(Tree& tree) {
    settle_trial(dead_end);
    thrift_.leave(tree.depth());
    if (path_.size() == 1 || path_.back().depth != tree.depth()) return;
    if (path_.back().priced) forget_latest_pricing();
    path_.pop_back();
}

void Optimising::solution(Tree& tree) {
    trial_.reset();
    const std::span<const Option> chosen = tree.state().chosen();
    const Weight weight = path_.back().spent + campaign_.objective.weight(chosen.subspan(path_.back().chosen));
    if (weight > campaign_.incumbents.ceiling()) return;
    ++improvements_;
    campaign_.offer(weight, chosen);
}

Optimising::Visit& Optimising::arrive(Tree& tree) {
    const std::span<const Option> chosen = tree.state().chosen();
    const Visit& above = path_.back();
    Visit visit{tree.depth(), chosen.size(), above.spent, above.pricing, above.surcharge};
    visit.on_plan = step_on_plan_;
    consult(*above.pricing);
    for (const Option option : chosen.subspan(above.chosen)) {
        visit.spent += campaign_.objective.weight(option);
        visit.surcharge += advice_[index(option)].surcharge;
    }
    return path_.emplace_back(visit);
}

void Optimising::consult(const Pricing& pricing) {
    if (std::exchange(consulted_, &pricing) == &pricing) return;
    for (const Relaxation::Column& column : pricing.relaxation.columns) {
        advice_[index(column.option)] = {pricing.certificate.surcharge(column.reduced), column.share};
    }
}

/// The most surcharge that a solution of interest can have under a node's pricing.
double Optimising::spare(const Visit& visit) const {
    return visit.pricing->certificate.spare(campaign_.incumbents.ceiling() - visit.pricing->spent);
}

bool Optimising::worth_pricing(Tree& tree, const Visit& visit) {
    if (tree.root().tuning.eager) return true;
    return !visit.on_plan && !thrift_.coasts(visit.depth, tree.state());
}

/// Prices the node and drops the options that cost too much. False if nothing of interest is left.
bool Optimising::price(Tree& tree, Visit& visit) {
    State& state = tree.state();
    const std::size_t live = state.live_count();
    const std::uint64_t work_before = pricer_.work();

    bool open = price_once(state, visit);
    // Drops that force a move leave a different problem.
    while (open && state.chosen().size() > visit.chosen && !state.solved()) open = price_once(state, visit);

    const double moves = static_cast<double>(pricer_.work() - work_before) / entries_per_move;
    tree.charge_effort(static_cast<std::uint64_t>(moves));
    thrift_.priced(live, moves, !open);
    // Slices are sized by the cost of the nodes before, and this one may have cost far more.
    tree.pause_soon();
    return open;
}

bool Optimising::price_once(State& state, Visit& visit) {
    const Objective& objective = campaign_.objective;
    visit.spent += objective.weight(state.chosen().subspan(visit.chosen));
    visit.chosen = state.chosen().size();

    const Residual& left = state.residual();
    Weight heaviest = 0;
    for (const Option option : left.options) heaviest += std::max<Weight>(objective.weight(option), 0);
    // Even before there is a solution to beat, a bound above every possible weight shows a dead end.
    const Weight room = std::min(campaign_.incumbents.ceiling() - visit.spent, heaviest);

    narrower_.narrow(visit.pricing->relaxation, left, scratch_.relaxation);
    scratch_.spent = visit.spent;
    scratch_.certificate = pricer_.refine(scratch_.relaxation, room);
    const Certificate certificate = scratch_.certificate;
    if (certificate.exceeds(room)) return false;
    settle_trial(bound_of(scratch_));
    keep_pricing(visit);

    const double most = spare(visit);
    doomed_.clear();
    for (const Relaxation::Column& column : visit.pricing->relaxation.columns) {
        if (certificate.surcharge(column.reduced) > most) doomed_.push_back(column.option);
    }
    return doomed_.empty() || state.drop(doomed_);
}

/// Makes the scratch pricing the node's own.
void Optimising::keep_pricing(Visit& visit) {
    if (visit.priced || size_in_use_ > max_size_in_use_) forget_latest_pricing();
    if (pricings_in_use_ == pricings_.size()) pricings_.emplace_back();
    Pricing& kept = pricings_[pricings_in_use_++];
    kept = scratch_;
    size_in_use_ += kept.relaxation.size();
    visit.pricing = &kept;
    visit.surcharge = 0;
    visit.priced = true;
    consulted_ = nullptr;
}

/// The nodes that relied on it fall back on the pricing before.
void Optimising::forget_latest_pricing() {
    const Pricing& latest = pricings_[--pricings_in_use_];
    size_in_use_ -= latest.relaxation.size();
    const auto relies = [&](const Visit& visit) { return visit.pricing == &latest; };
    const auto above = std::find_if_not(path_.rbegin(), path_.rend(), relies);
    for (Visit& visit : std::span(above.base(), path_.end())) {
        visit = {visit.depth, visit.chosen, visit.spent, above->pricing, above->surcharge};
    }
}

void Optimising::offer_branches(Tree& tree, Visit& visit) {
    const Pricing& pricing = *visit.pricing;
    std::optional<Brancher::Choice> choice;
    if (visit.priced && !tree.root().hooks.branch) choice = brancher_.choose(pricing.relaxation, tree.state());
    if (choice) {
        visit.item = choice->item;
        visit.on_plan = choice->whole;
    }
    const std::span<Step> steps = !choice         ? tree.branch()
                                  : choice->pivot ? tree.branch_on(*choice->pivot)
                                                  : tree.branch_on(choice->item);
    consult(pricing);
    // The most promising first: the branch that the relaxed solution leans to, and among equals the cheapest.
    std::ranges::sort(steps, {}, [&](Step step) {
        const Advice& advice = advice_[index(step.option())];
        return step.takes() ? std::tuple(-advice.share, advice.surcharge, step.option())
                            : std::tuple(-slight_share, 0.0, step.option());
    });
}

/// Tells the brancher the bound that its latest branch led to.
void Optimising::settle_trial(double bound) {
    if (!trial_) return;
    // A closed branch gained the whole gap, but a poor incumbent or none would make that swamp all other gains.
    const double gap = static_cast<double>(campaign_.incumbents.ceiling()) + 1 - trial_->bound_before;
    const double ample_gain = 3 * brancher_.usual_gain() + campaign_.root.relaxation.stiffness;
    brancher_.learn(trial_->item, bound == dead_end ? std::min(gap, ample_gain) : bound - trial_->bound_before);
    trial_.reset();
}

}  // namespace dlx::detail
