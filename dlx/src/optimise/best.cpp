#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "optimise/frontier_dp.hpp"
#include "optimise/lp_solver.hpp"
#include "optimise/primal_heuristics.hpp"
#include "questions.hpp"
#include "schedule/schedule.hpp"

namespace dlx {
namespace detail {
namespace {

std::string name_in_checkpoints(const Goal& goal) {
    std::string name = (goal.maximize ? "best/max/" : "best/min/") + std::to_string(goal.top);
    if (goal.better_than) name += "/better-than/" + std::to_string(*goal.better_than);
    return name;
}

/// Finishes the job by dynamic programming, if the problem is long and narrow.
void try_frontier(const SharedState& shared, std::size_t wanted, Budget& budget) {
    const Root& root = shared.job.root();
    const std::size_t items = root.residual.items.size();
    if (items < 512 || root.residual.options.size() > 16 * items) return;
    const std::optional<std::vector<Solution>> solutions = solve_by_frontier(root, shared.objective, wanted, budget);
    if (!solutions) return;
    for (const Solution& solution : *solutions) shared.offer(shared.objective.cost(solution), solution);
    shared.job.finish();
}

/// Fills in `shared.root`, unless it finishes the job.
void solve_root(const SharedState& shared, std::size_t wanted, NodeLp& lp) {
    const Job& job = shared.job;
    const Root& root = job.root();
    lp.spent = shared.objective.cost(root.chosen);
    try {
        Budget budget = job.budget();
        if (shared.may_ignore_tasks()) try_frontier(shared, wanted, budget);
        if (job.finished()) return;
        lp.relaxation = relax(root.problem, shared.objective, root.residual, job.settings().seed, budget);
        // A search that is stopped during the root's LP should have something to show.
        if (shared.is_large() && shared.may_ignore_tasks()) find_feasible(shared);
        budget.poll(lp.relaxation.size());
    } catch (const Budget::Expired&) {
        // The job has expired too, so no node is searched, and only the bound is read.
        lp.relaxation = {};
        lp.dual = DualBound(lp.relaxation);
        lp.spent += shared.objective.least(root.residual.options);
        return;
    }
    LpSolver solver([&] { return job.finished() || job.expired(); });
    lp.dual = solver.solve(lp.relaxation, shared.incumbents.cutoff() - lp.spent);
}

}  // namespace

BestResult best(const Problem& problem, const Goal& goal, const Settings& settings, const Tuning& tuning) {
    if (goal.top == 0) throw Error("the number of best solutions wanted must be at least 1");
    Job job(problem, settings, tuning, name_in_checkpoints(goal));
    const Objective objective(problem, goal.maximize);
    const Granularity granularity(job.root(), objective);
    const Cost too_dear = goal.better_than ? objective.convert(*goal.better_than) : unreachable;
    Incumbents incumbents(goal.top, too_dear - 1, granularity);
    for (const Solution& solution : job.resumed_solutions) incumbents.offer(objective.cost(solution), solution);
    job.solutions_to_save = [&] {
        std::vector<Solution> solutions;
        for (auto& [cost, options] : incumbents.list()) solutions.push_back(std::move(options));
        return solutions;
    };

    NodeLp root;
    const SharedState shared{job, objective, incumbents, root};
    if (!job.tasks().empty()) solve_root(shared, goal.top, root);
    if (root.bound() > incumbents.cutoff()) job.finish();
    std::atomic<std::uint64_t> seed = settings.seed;
    const auto make_search = [&] {
        return std::make_unique<Search<BranchAndBoundWithHeuristics>>(job.root(), shared, seed++);
    };
    const Wish wish{.take = [&](const Solution& solution) { shared.offer(objective.cost(solution), solution); },
                    .is_met = [&] { return incumbents.records() > 0; }};
    const bool complete = run_on_schedule(job, make_search, wish);

    BestResult result;
    for (auto& [cost, options] : incumbents.list()) {
        result.solutions.push_back({objective.convert(cost), std::move(options)});
    }
    const bool found = !result.solutions.empty();
    result.status = !complete ? Status::stopped : found ? Status::solved : Status::no_solution;
    result.bound = !complete ? objective.convert(granularity.at_least(root.bound()))
                   : found   ? result.solutions.front().cost
                             : objective.convert(too_dear);
    result.statistics = job.statistics();
    return result;
}

}  // namespace detail

BestResult best(const Problem& problem, const Goal& goal, const Settings& settings) {
    return detail::best(problem, goal, settings, {settings.engine});
}

}  // namespace dlx
