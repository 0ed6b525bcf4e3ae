#include <atomic>
#include <memory>
#include <string>
#include <utility>

#include "optimise/pricer.hpp"
#include "optimise/scout.hpp"
#include "questions.hpp"

namespace dlx {
namespace detail {
namespace {

std::string name_in_checkpoints(const Goal& goal) {
    std::string name = (goal.maximize ? "best/max/" : "best/min/") + std::to_string(goal.top);
    if (goal.better_than) name += "/better-than/" + std::to_string(*goal.better_than);
    return name;
}

/// Fills in the campaign's root.
void price_root(const Campaign& campaign, Pricing& pricing) {
    const Job& job = campaign.job;
    const Root& root = job.root();
    pricing.relaxation = relax(root.problem, campaign.objective, root.residual, job.settings().seed);
    pricing.spent = campaign.objective.weight(root.chosen);
    // A search that is stopped while it prices the root should have something to show.
    if (campaign.is_large() && campaign.may_roam()) search_blindly(campaign, 0, 0);
    Pricer pricer([&] { return job.finished() || job.expired(); });
    pricing.certificate = pricer.solve(pricing.relaxation, campaign.incumbents.ceiling() - pricing.spent);
}

}  // namespace

BestResult best(const Problem& problem, const Goal& goal, const Settings& settings, const Tuning& tuning) {
    if (goal.top == 0) throw Error("the number of best solutions wanted must be at least 1");
    Job job(problem, settings, tuning, name_in_checkpoints(goal));
    const Objective objective(problem, goal.maximize);
    const Lattice lattice(job.root(), objective);
    const Weight too_heavy = goal.better_than ? objective.to_weight(*goal.better_than) : unreachable;
    Incumbents incumbents(goal.top, too_heavy - 1, lattice);
    for (const Solution& solution : job.resumed_solutions) incumbents.offer(objective.weight(solution), solution);
    job.solutions_to_save = [&] {
        std::vector<Solution> solutions;
        for (auto& [weight, options] : incumbents.list()) solutions.push_back(std::move(options));
        return solutions;
    };

    Pricing root;
    const Campaign campaign{job, objective, incumbents, root};
    if (!job.tasks().empty()) price_root(campaign, root);
    if (root.bound() > incumbents.ceiling()) job.finish();
    std::atomic<std::uint64_t> seed = settings.seed;
    const bool complete =
        job.run([&] { return std::make_unique<Search<ScoutedOptimising>>(job.root(), campaign, seed++); });

    BestResult result;
    for (auto& [weight, options] : incumbents.list()) {
        result.solutions.push_back({objective.to_cost(weight), std::move(options)});
    }
    const bool found = !result.solutions.empty();
    result.status = !complete ? Status::stopped : found ? Status::solved : Status::no_solution;
    result.bound = !complete ? objective.to_cost(lattice.at_least(root.bound()))
                   : found   ? result.solutions.front().cost
                             : objective.to_cost(too_heavy);
    result.statistics = job.statistics();
    return result;
}

}  // namespace detail

BestResult best(const Problem& problem, const Goal& goal, const Settings& settings) {
    return detail::best(problem, goal, settings, {settings.engine});
}

}  // namespace dlx
