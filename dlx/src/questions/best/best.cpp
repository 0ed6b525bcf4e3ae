#include <algorithm>
#include <atomic>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "dlx/verify.hpp"
#include "questions/best/branch_and_cut.hpp"
#include "questions/best/cover_heuristic.hpp"
#include "questions/best/covering.hpp"
#include "questions/best/frontier_dp.hpp"
#include "questions/best/primal_heuristics.hpp"
#include "questions/questions.hpp"
#include "techniques/portfolio.hpp"
#include "techniques/relaxation/colour_cuts.hpp"
#include "techniques/relaxation/lp_solver.hpp"

namespace dlx {
namespace detail {
namespace {

std::string name_in_checkpoints(const Goal& goal) {
    std::string name = (goal.maximize ? "best/max/" : "best/min/") + std::to_string(goal.top);
    if (goal.better_than) name += "/better-than/" + std::to_string(*goal.better_than);
    if (goal.gap > 0) name += "/gap-billionths/" + std::to_string(std::llround(goal.gap * 1e9));
    return name;
}

void check_start(const Problem& problem, Solution start, const Settings& settings) {
    if (const auto fault = verify(problem, start)) throw Error("the start is no solution: " + *fault);
    if (!verify_found(problem, settings, start))
        throw Error("the start lacks a forced option, or holds a forbidden one");
}

void check_goal(const Problem& problem, const Goal& goal, const Settings& settings) {
    if (goal.top == 0) throw Error("the number of best solutions wanted must be at least 1");
    if (std::isnan(goal.gap) || goal.gap < 0 || goal.gap > 1) throw Error("the gap must be a fraction from 0 to 1");
    if (settings.shard.count > 1 && (goal.gap > 0 || goal.start)) throw Error("a shard takes no gap and no start");
    if (goal.start) check_start(problem, *goal.start, settings);
}

/// No solution costs less: it is an incumbent, or past the cutoff, or in one of the `open` tasks.
Cost proven_bound(const SharedState& shared, const Granularity& granularity, std::span<const Task> open) {
    Cost bound = shared.incumbents.cutoff() + 1;
    for (const Task& task : open) bound = std::min(bound, task.bound);
    bound = granularity.at_least(std::max(bound, shared.incumbents.floor()));
    const std::optional<Solution> best = shared.incumbents.cheapest();
    return best ? std::min(bound, shared.objective.cost(*best)) : bound;
}

/// Finishes the job by dynamic programming, if the problem is long and narrow.
void try_frontier(const SharedState& shared, Budget& budget) {
    const Root& root = shared.job.root();
    const std::size_t items = root.residual.items.size();
    if (items < 512 || root.residual.options.size() > 16 * items) return;
    const auto solutions = solve_by_frontier(root, shared.objective, shared.incumbents.wanted(), budget);
    if (!solutions) return;
    for (const Solution& solution : *solutions) shared.offer(shared.objective.cost(solution), solution);
    shared.job.finish();
}

/// Takes in what a technique has to show.
void receive(const SharedState& shared, Outcome& outcome) {
    Job& job = shared.job;
    if (outcome.kind == Outcome::refuted) job.finish();
    if (outcome.kind == Outcome::bounded) shared.raise_floor(shared.objective.convert(outcome.bound));
    if (outcome.kind == Outcome::solved && verify_found(job.root().problem, job.settings(), outcome.solution))
        shared.offer(shared.objective.cost(outcome.solution), outcome.solution);
}

/// Some tens of milliseconds, in which an easy search ends.
Ticks head_start(const Job& job) { return job.root().tuning.eager ? 0 : 120'000'000; }

/// Whether a depth-first search looks set to finish, if as much work again would do this part of its tree. It begins
/// with the largest branches and a poor incumbent, so at first very little is a good sign.
bool is_on_course(double searched, double part) {
    constexpr double early = 3e9, good_pace = 0.03;
    return part > std::min(good_pace, std::pow(searched / early, 3));
}

/// The heuristics that work beside the branch and bound, once the root's LP is solved.
std::vector<TechniqueKind> side_searches(const SharedState& shared) {
    if (!shared.may_ignore_tasks()) return {};
    const auto cover = [&](std::uint64_t seed) { return std::make_unique<CoverHeuristic>(shared, seed); };
    const auto primal = [&](std::uint64_t seed) { return std::make_unique<PrimalHeuristics>(shared, seed); };
    const Ticks primal_start = shared.is_large() && !shared.is_covering ? 0 : head_start(shared.job);
    std::vector<TechniqueKind> kinds;
    // Each thread's copy keeps pace with all of the search, so together they would take too much.
    const double copies = shared.job.threads();
    for (unsigned copy = 0; copy < shared.job.threads(); ++copy) {
        if (shared.is_covering) kinds.push_back({cover, {.share = 4 / copies, .least_share = 0.25 / copies}});
        kinds.push_back({primal, {.share = 8 / copies, .least_share = 0.125 / copies, .start = primal_start}});
    }
    return kinds;
}

/// A search that is stopped during the root's LP should have something to show.
void find_early_solution(const SharedState& shared) {
    if (!shared.is_covering) return find_feasible(shared);
    CoverHeuristic heuristic(shared, shared.job.settings().seed);
    constexpr Ticks ticks_per_entry = 20, turn = 2'000'000;
    for (Ticks spent = 0; spent < ticks_per_entry * shared.root.relaxation.size() && !shared.job.expired();) {
        Outcome outcome = heuristic.advance(turn);
        spent += 1 + outcome.spent.value_or(turn);
        receive(shared, outcome);
    }
}

/// Adds cuts for as long as they raise the bound, and take some milliseconds or a few times what the LP did.
void cut_root(const SharedState& shared, LpSolver& solver, NodeLp& lp) {
    const std::uint64_t most_work = 3 * solver.work() + 5'000'000;
    constexpr int patience = 3;
    const Job& job = shared.job;
    const Cost cutoff = shared.incumbents.cutoff() - lp.spent;
    const auto is_over = [&] { return job.finished() || job.expired() || lp.dual.exceeds(cutoff); };
    if (is_over()) return;
    ColourCuts cuts(job.root());
    const double first_bound = lp.dual.bound();
    for (int stalled = 0; stalled < patience && solver.work() < most_work && !is_over();) {
        if (!cuts.separate(lp.relaxation)) return;
        const double before = lp.dual.bound();
        lp.dual = solver.solve_again(lp.relaxation, cutoff);
        const double gain = lp.dual.bound() - before;
        stalled = gain > 0.01 * (before - first_bound) + 1e-3 ? 0 : stalled + 1;
    }
}

/// Whether it is enough that one of the best solutions stays. Shards and checkpoints may be continued by a search that
/// would keep another.
bool may_reduce(const Job& job, const Goal& goal) {
    const Settings& settings = job.settings();
    return goal.top == 1 && job.root().may_shortcut() && settings.shard.count == 1 && !settings.checkpoints.save &&
           !settings.checkpoints.resume;
}

/// Fills in `shared.root`, unless it finishes the job. Returns the work of the LP.
Ticks solve_root(const SharedState& shared, SideSearches& callers, NodeLp& lp) {
    const Job& job = shared.job;
    const Root& root = job.root();
    lp.spent = shared.objective.cost(root.chosen);
    try {
        Budget budget = job.budget();
        if (shared.may_ignore_tasks()) try_frontier(shared, budget);
        if (job.finished()) return 0;
        lp.relaxation = relax(root.problem, shared.objective, root.residual, job.settings().seed, budget);
        if (shared.is_large() && shared.may_ignore_tasks()) find_early_solution(shared);
        budget.poll(lp.relaxation.size());
    } catch (const Budget::Expired&) {
        // The job has expired too, so no node is searched, and only the bound is read.
        lp.relaxation = {};
        lp.dual = DualBound(lp.relaxation);
        lp.spent += shared.objective.least(root.residual.options);
        return 0;
    }
    constexpr Ticks ticks_per_entry = 3;
    LpSolver solver([&] {
        for (Ticks searched = ticks_per_entry * lp.relaxation.size(); !job.expired() && callers.keep_up(searched) > 0;)
            searched = 0;
        return job.finished() || job.expired();
    });
    lp.dual = solver.solve(lp.relaxation, shared.incumbents.cutoff() - lp.spent);
    cut_root(shared, solver, lp);
    return solver.work();
}

}  // namespace

BestResult best(const Problem& problem, const Goal& goal, const Settings& settings, const Tuning& tuning) {
    check_goal(problem, goal, settings);
    Job job(problem, settings, tuning, name_in_checkpoints(goal));
    const Objective objective(problem, goal.maximize);
    if (may_reduce(job, goal) && is_covering(job.root()))
        reduce_covering(job.root_to_reduce(), objective, job.budget());
    const Granularity granularity(job.root(), objective);
    Incumbents incumbents(goal, objective, granularity);
    if (goal.start) incumbents.offer(objective.cost(*goal.start), *goal.start);
    for (const Solution& solution : job.resumed_solutions) incumbents.offer(objective.cost(solution), solution);
    job.solutions_to_save = [&] {
        std::vector<Solution> solutions;
        for (auto& [cost, options] : incumbents.list()) solutions.push_back(std::move(options));
        return solutions;
    };

    NodeLp root;
    const SharedState shared{job, objective, incumbents, root, is_covering(job.root())};
    job.complete_progress = [&](std::span<const Task> open, Progress& progress) {
        if (const auto best = incumbents.cheapest()) progress.cost = objective.convert(objective.cost(*best));
        progress.bound = objective.convert(proven_bound(shared, granularity, open));
    };
    const auto take = [&](Outcome& outcome) { receive(shared, outcome); };
    SideSearches callers(shared.may_ignore_tasks() ? settings.techniques : std::vector<TechniqueKind>(), settings.seed,
                         take);
    const Ticks root_work = job.tasks().empty() ? 0 : solve_root(shared, callers, root);
    shared.raise_floor(root.bound());
    SideSearches own(side_searches(shared), settings.seed, take);
    // With a good cover in hand, the search's first dive is short.
    if (shared.is_covering && !job.tasks().empty() && !job.finished() && !job.expired()) own.keep_up(0);

    // The branch and cut stands in for the search, so the others keep pace with it too. It finds solutions as well.
    // The heuristics come first, and often end the search, unless the root's LP was already a struggle.
    const Ticks rival_start = std::max(head_start(job) * 3 / 2, root_work) - root_work;
    std::atomic<bool> is_search_on_course = false;
    SideSearches rival(branch_and_cut(shared, rival_start, is_search_on_course), settings.seed, [&](Outcome& outcome) {
        callers.keep_up(outcome.spent.value_or(0));
        own.keep_up(outcome.spent.value_or(0) / (shared.is_covering ? 1 : 2));
    });

    Plan plan{[&] { return std::make_unique<Search<BranchAndBound>>(job.root(), shared); }};
    if (shared.may_ignore_tasks()) {
        plan.sides = {&callers, &own};
        plan.rival = &rival;
    }
    plan.note_pace = [&](double searched, double part) {
        is_search_on_course = is_on_course(searched, part * job.threads());
    };
    if (shared.may_ignore_tasks() && job.root().may_shortcut()) {
        plan.portfolio = [&] { return portfolio_at(job.root(), job.threads()); };
        plan.take = [&](const Solution& solution) { shared.offer(objective.cost(solution), solution); };
        plan.has_solution = [&] { return incumbents.records() > 0; };
    }
    const bool complete = job.run(on_schedule(job, std::move(plan)));

    BestResult result;
    for (auto& [cost, options] : incumbents.list()) {
        result.solutions.push_back({objective.convert(cost), std::move(options)});
    }
    const bool found = !result.solutions.empty();
    result.status = !complete ? Status::stopped : found ? Status::solved : Status::no_solution;
    result.bound = result.status == Status::no_solution
                       ? objective.convert(goal.better_than ? objective.convert(*goal.better_than) : unreachable)
                       : objective.convert(proven_bound(
                             shared, granularity, std::span(job.tasks()).first(complete ? 0 : job.tasks().size())));
    result.statistics = job.statistics();
    return result;
}

}  // namespace detail

BestResult best(const Problem& problem, const Goal& goal, const Settings& settings) {
    return detail::best(problem, goal, settings, {settings.engine});
}

}  // namespace dlx
