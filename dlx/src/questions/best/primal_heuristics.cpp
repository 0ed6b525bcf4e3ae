#include "questions/best/primal_heuristics.hpp"

#include <algorithm>
#include <utility>

#include "questions/questions.hpp"

namespace dlx::detail {
namespace {

/// In moves: about a millisecond.
constexpr double first_effort_limit = 50'000;
/// The job cannot pause for a checkpoint or a report during a run.
constexpr double last_effort_limit = 4'000'000;

}  // namespace

void find_feasible(const SharedState& shared) {
    Job& job = shared.job;
    const Settings& asked = job.settings();
    Settings settings{.forced = asked.forced, .forbidden = asked.forbidden, .limits = job.budget().limits()};
    settings.limits.work = job.root().residual.items.size();
    const FirstResult found = first(job.root().problem, settings, job.root().tuning);
    if (found.status == Status::solved) shared.offer(shared.objective.cost(found.solution), found.solution);
    if (found.status == Status::no_solution) job.finish();
}

PrimalHeuristics::PrimalHeuristics(const SharedState& shared, std::uint64_t seed)
    : shared_(shared),
      random_(seed),
      subsearch_(shared.job.root(), shared),
      effort_limit_(shared.job.root().tuning.eager ? 1 : first_effort_limit) {}

Outcome PrimalHeuristics::advance(Ticks /*ticks*/) {
    const std::uint64_t before = shared_.incumbents.records();
    const double start = subsearch_.ticks();
    // Each run looks at the whole problem once or twice.
    subsearch_.tree().charge_effort(shared_.root.relaxation.size() / 4 + 1);
    const std::optional<Solution> best = shared_.incumbents.cheapest();
    if (best && dives_owed_ == 0) {
        search_neighbourhood(*best);
    } else {
        dive();
        dives_owed_ = shared_.incumbents.records() == before ? std::max(dives_owed_ - 1, 0) : 0;
    }
    const bool found = shared_.incumbents.records() != before;
    if (!found) effort_limit_ = std::min(1.01 * effort_limit_, last_effort_limit);
    return {.spent = static_cast<Ticks>(std::max(0.0, subsearch_.ticks() - start)), .is_promising = found};
}

/// Fixes some of the options that the relaxed solution is surest of.
void PrimalHeuristics::dive() {
    std::vector<std::pair<double, Option>> ranked;
    for (const Relaxation::Column& column : shared_.root.relaxation.columns) {
        constexpr double noise = 1e-4;
        if (column.value > 0.5) ranked.emplace_back(noise * random_.below(1000) - column.value, column.option);
    }
    std::ranges::sort(ranked);
    std::vector<Option> fixed(static_cast<std::size_t>(fixing_rate_ * static_cast<double>(ranked.size())));
    for (std::size_t at = 0; at < fixed.size(); ++at) fixed[at] = ranked[at].second;
    const bool exhausted = search_below(fixed, effort_limit_ + static_cast<double>(shared_.root.relaxation.size()));
    // Fixing too much leaves no solution, and too little leaves too much to search.
    fixing_rate_ = exhausted || fixing_rate_ == 1 ? 0.85 * fixing_rate_ : std::min(1.0, 1.05 * fixing_rate_);
}

/// Frees some of a solution's options and searches for a better way to cover what they did.
void PrimalHeuristics::search_neighbourhood(std::span<const Option> solution) {
    if (!neighbourhoods_) neighbourhoods_.emplace(shared_.job.root().problem, shared_.root.relaxation);
    const std::vector<Option> kept =
        neighbourhoods_->keep_all_but(solution, static_cast<std::size_t>(neighbourhood_size_), random_);
    const std::uint64_t before = effort();
    const bool exhausted = search_below(kept, effort_limit_);
    const bool easy = static_cast<double>(effort() - before) < effort_limit_ / 4;
    const double growth = easy ? 1.2 : exhausted ? 1.03 : 0.9;
    // Freeing everything would only repeat the main search.
    neighbourhood_size_ = std::clamp(neighbourhood_size_ * growth, 2.0, 2 + 0.8 * static_cast<double>(solution.size()));
}

/// True if it searched everything below those of the options that fit together.
bool PrimalHeuristics::search_below(std::span<const Option> fixed, double effort_limit) {
    subsearch_.begin({});
    Tree& tree = subsearch_.tree();
    for (const Option option : fixed) {
        if (!tree.state().is_live(option) || !tree.state().take(option)) continue;
        tree.state().undo();
        tree.commit(Step::take(option));
    }
    constexpr std::uint64_t slice = 64;
    const std::uint64_t end = tree.effort() + static_cast<std::uint64_t>(effort_limit);
    const auto spent = [&] { return tree.effort() >= end || shared_.job.finished() || shared_.job.expired(); };
    const bool exhausted = advance_until(subsearch_, slice, spent);
    if (!exhausted) subsearch_.unwind();
    return exhausted;
}

}  // namespace dlx::detail
