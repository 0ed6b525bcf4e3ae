#include "optimise/scout.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "questions.hpp"

namespace dlx::detail {
namespace {

// These are in moves: about a millisecond, and some tens of them.
constexpr double first_allowance = 50'000;
constexpr std::uint64_t head_start = 1'000'000;
/// The job cannot pause for a checkpoint or a report during an excursion.
constexpr double most_allowance = 4'000'000;

/// The search's effort for each move of the scout's, after a find and after a long time without one.
constexpr double least_patience = 0.125;
constexpr double most_patience = 8;

std::uint64_t first_excursion(const Campaign& campaign) {
    if (!campaign.may_roam()) return std::numeric_limits<std::uint64_t>::max();
    return campaign.is_large() || campaign.job.root().tuning.eager ? 0 : head_start;
}

}  // namespace

bool search_blindly(const Campaign& campaign, std::uint64_t nodes, std::uint64_t seed) {
    Job& job = campaign.job;
    const Settings& asked = job.settings();
    Settings settings{.seed = seed, .forced = asked.forced, .forbidden = asked.forbidden, .limits = asked.limits};
    // The way down to a solution is free, however long.
    settings.limits.work = nodes + job.root().residual.items.size();
    if (settings.limits.time) *settings.limits.time -= job.running_time();
    const FirstResult found = first(job.root().problem, settings, job.root().tuning);
    if (found.status == Status::solved) campaign.offer(campaign.objective.weight(found.solution), found.solution);
    if (found.status == Status::no_solution) job.finish();
    return found.status != Status::stopped;
}

Scout::Scout(const Campaign& campaign, std::uint64_t seed)
    : campaign_(campaign),
      random_(seed),
      guided_(campaign.job.root(), campaign),
      allowance_(campaign.job.root().tuning.eager ? 1 : first_allowance) {}

std::uint64_t Scout::effort() { return guided_.tree().effort() + overhead_; }

bool Scout::explore() {
    const std::uint64_t before = campaign_.incumbents.records();
    // Each excursion looks at the whole problem once or twice.
    overhead_ += campaign_.root.relaxation.size() / 4 + 1;
    const std::optional<Solution> best = campaign_.incumbents.lightest();
    if (best && roundings_owed_ == 0) {
        improve(*best);
    } else {
        round_relaxation();
        roundings_owed_ = campaign_.incumbents.records() == before ? std::max(roundings_owed_ - 1, 0) : 0;
    }
    if (campaign_.incumbents.records() == 0 && blind_nodes_ > 0) settle_for_any();
    const bool found = campaign_.incumbents.records() != before;
    if (!found) allowance_ = std::min(1.01 * allowance_, most_allowance);
    return found;
}

/// Takes for granted some of the options that the relaxed solution is surest of.
void Scout::round_relaxation() {
    std::vector<std::pair<double, Option>> ranked;
    for (const Relaxation::Column& column : campaign_.root.relaxation.columns) {
        constexpr double noise = 1e-4;
        if (column.share > 0.5) ranked.emplace_back(noise * random_.below(1000) - column.share, column.option);
    }
    std::ranges::sort(ranked);
    std::vector<Option> granted(static_cast<std::size_t>(trust_ * static_cast<double>(ranked.size())));
    for (std::size_t at = 0; at < granted.size(); ++at) granted[at] = ranked[at].second;
    const bool exhausted = search_below(granted, allowance_ + static_cast<double>(campaign_.root.relaxation.size()));
    // Too much trust leaves no solution, and too little leaves too much to search.
    trust_ = exhausted || trust_ == 1 ? 0.85 * trust_ : std::min(1.0, 1.05 * trust_);
}

void Scout::settle_for_any() {
    constexpr std::uint64_t most_nodes = 1 << 18;
    constexpr std::uint64_t moves_per_node = 4;
    overhead_ += moves_per_node * blind_nodes_ + campaign_.root.relaxation.size();
    const bool answered = search_blindly(campaign_, blind_nodes_, blind_nodes_ < most_nodes ? 0 : random_.next());
    blind_nodes_ = answered ? 0 : std::min(2 * blind_nodes_, most_nodes);
}

/// Gives up some of a solution's options and searches for a better way to cover what they did.
void Scout::improve(std::span<const Option> solution) {
    if (!neighbourhoods_) neighbourhoods_.emplace(campaign_.job.root().problem, campaign_.root.relaxation);
    const std::vector<Option> kept =
        neighbourhoods_->keep_all_but(solution, static_cast<std::size_t>(radius_), random_);
    const std::uint64_t before = effort();
    const bool exhausted = search_below(kept, allowance_);
    const bool easy = static_cast<double>(effort() - before) < allowance_ / 4;
    const double growth = easy ? 1.2 : exhausted ? 1.03 : 0.9;
    // Giving up everything would only repeat the main search.
    radius_ = std::clamp(radius_ * growth, 2.0, 2 + 0.8 * static_cast<double>(solution.size()));
}

/// True if it searched everything below those of the options that fit together.
bool Scout::search_below(std::span<const Option> granted, double allowance) {
    guided_.begin({});
    Tree& tree = guided_.tree();
    for (const Option option : granted) {
        if (!tree.state().is_live(option) || !tree.state().take(option)) continue;
        tree.state().undo();
        tree.commit(Step::take(option));
    }
    constexpr std::uint64_t slice = 64;
    const std::uint64_t end = tree.effort() + static_cast<std::uint64_t>(allowance);
    const auto spent = [&] { return tree.effort() >= end || campaign_.job.finished() || campaign_.job.expired(); };
    const bool exhausted = advance_until(guided_, slice, spent);
    if (!exhausted) guided_.abandon();
    return exhausted;
}

ScoutedOptimising::ScoutedOptimising(const Campaign& campaign, std::uint64_t seed)
    : Optimising(campaign), campaign_(campaign), seed_(seed), next_excursion_(first_excursion(campaign)) {}

Verdict ScoutedOptimising::send_scout() {
    if (campaign_.job.expired()) return Verdict::again;
    if (!scout_) scout_.emplace(campaign_, seed_);
    const std::uint64_t before = scout_->effort();
    patience_ = scout_->explore() ? least_patience : std::min(patience_ * 1.2, most_patience);
    next_excursion_ += static_cast<std::uint64_t>(patience_ * static_cast<double>(scout_->effort() - before)) + 1;
    return Verdict::again;
}

}  // namespace dlx::detail
