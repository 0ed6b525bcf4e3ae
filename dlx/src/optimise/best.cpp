#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "optimise/optimising.hpp"
#include "questions.hpp"

namespace dlx {
namespace detail {
namespace {

std::string name_in_checkpoints(const Goal& goal) {
    std::string name = (goal.maximize ? "best/max/" : "best/min/") + std::to_string(goal.top);
    if (goal.better_than) name += "/better-than/" + std::to_string(*goal.better_than);
    return name;
}

Pricing price_root(const Job& job, const Objective& objective, Weight ceiling) {
    const Root& root = job.root();
    Pricing pricing{
        relax(root.problem, objective, root.residual, job.settings().seed), {}, objective.weight(root.chosen)};
    pricing.certificate = Pricer([&] { return job.expired(); }).solve(pricing.relaxation, ceiling - pricing.spent);
    return pricing;
}

}  // namespace

BestResult best(const Problem& problem, const Goal& goal, const Settings& settings, const Tuning& tuning) {
    if (goal.top == 0) throw Error("the number of best solutions wanted must be at least 1");
    Job job(problem, settings, tuning, name_in_checkpoints(goal));
    const Objective objective(problem, goal.maximize);
    Incumbents incumbents(goal.top, goal.better_than ? objective.weight_from(*goal.better_than) - 1 : max_total_cost);
    for (const Solution& solution : job.resumed_solutions) incumbents.offer(objective.weight(solution), solution);
    job.solutions_to_save = [&] {
        std::vector<Solution> solutions;
        for (auto& [weight, options] : incumbents.list()) solutions.push_back(std::move(options));
        return solutions;
    };

    const Pricing root = job.tasks().empty() ? Pricing{} : price_root(job, objective, incumbents.ceiling());
    if (root.bound() > incumbents.ceiling()) job.finish();
    const Campaign campaign{job, objective, incumbents, root};
    const bool complete = job.run([&] { return std::make_unique<Search<Optimising>>(job.root(), campaign); });

    BestResult result;
    for (auto& [weight, options] : incumbents.list()) {
        result.solutions.push_back({objective.cost(weight), std::move(options)});
    }
    const bool found = !result.solutions.empty();
    result.status = !complete ? Status::stopped : found ? Status::solved : Status::no_solution;
    result.bound = !complete ? objective.cost(root.bound())
                   : found   ? result.solutions.front().cost
                             : objective.cost(incumbents.ceiling() + 1);
    result.statistics = job.statistics();
    return result;
}

}  // namespace detail

BestResult best(const Problem& problem, const Goal& goal, const Settings& settings) {
    return detail::best(problem, goal, settings, {settings.engine});
}

}  // namespace dlx
