/// The branch and cut by itself, with no search or heuristic to cover for it, and its cuts.

#include "questions/best/branch_and_cut.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <random>
#include <thread>
#include <vector>

#include "dlx/verify.hpp"
#include "schedule/scheduled_search.hpp"
#include "search/search.hpp"
#include "support/problems.hpp"
#include "support/structured.hpp"
#include "techniques/relaxation/cutting_planes.hpp"

namespace dlx::testing {
namespace {

/// Options of three or four items, so that the relaxation leaves a gap. Some have twins, and some have colours.
Problem tangled_problem(unsigned seed, std::uint32_t options) {
    std::mt19937 random(seed);
    const std::vector<Multiplicity> kinds{{1, 1}, {0, 1}, {0, 1}, {1, 2}, {2, 2}, {1, Multiplicity::any}};
    Problem problem;
    std::vector<Item> items(6 + seed % 4);
    for (Item& item : items) {
        item = problem.add_primary(kinds[random() % kinds.size()]);
        for (std::uint32_t spare = 0; spare < problem.multiplicity(item).low; ++spare) problem.add_option({item}, 30);
    }
    const std::vector<Item> shared{problem.add_secondary(), problem.add_secondary()};
    const std::vector<Colour> colours{Colour::none, problem.add_colour("red"), problem.add_colour("blue")};
    // Costs of the last kind differ by less than a `double` can see.
    const Cost base = seed % 7 == 0 ? -max_total_cost / 100 : -20;
    while (problem.option_count() < options) {
        std::ranges::shuffle(items, random);
        std::vector<Use> uses(items.begin(), items.begin() + 2 + static_cast<int>(random() % 3));
        if (seed % 2 == 0 && random() % 2 == 0) uses.emplace_back(shared[random() % 2], colours[random() % 3]);
        problem.add_option(uses, base + static_cast<Cost>(random() % (seed % 3 == 0 ? 3 : 25)));
    }
    return problem;
}

std::vector<Cost> sorted_costs(const Problem& problem, const std::vector<Solution>& solutions) {
    std::vector<Cost> costs;
    costs.reserve(solutions.size());
    for (const Solution& solution : solutions) costs.push_back(detail::Objective(problem, false).cost(solution));
    std::ranges::sort(costs);
    return costs;
}

/// Gives it short turns until it ends the job. After each, every solution below its bound must have been handed in.
void expect_least_costs(const Problem& problem, std::vector<Cost> least, std::size_t top,
                        const Settings& settings = {}) {
    least.resize(std::min(least.size(), top));
    detail::Job job(problem, settings, {.engine = top == 1 ? Engine::automatic : Engine::links, .eager = true});
    if (!job.root().viable) return;
    const Goal goal{.top = top};
    const detail::Objective objective(problem, false);
    detail::Incumbents incumbents(goal, objective, {job.root(), objective});
    const detail::NodeLp unused;
    const detail::SharedState shared{job, objective, incumbents, unused};
    const std::atomic<bool> should_yield = false;
    Schedule schedule(detail::branch_and_cut(shared, 0, should_yield));
    const auto work = [&] {
        while (!job.finished()) {
            schedule.give_turn(500, [](Outcome&) {});
            const Cost floor = incumbents.floor();
            const auto found = incumbents.list();
            for (std::size_t rank = 0; rank < least.size() && least[rank] < floor; ++rank)
                EXPECT_TRUE(rank < found.size() && found[rank].first == least[rank]);
        }
    };
    {
        std::vector<std::jthread> helpers;
        while (helpers.size() + 1 < job.threads()) helpers.emplace_back(work);
        work();
    }
    std::vector<Cost> costs;
    for (const auto& [cost, solution] : incumbents.list()) {
        EXPECT_EQ(verify(problem, solution), std::nullopt);
        costs.push_back(cost);
    }
    EXPECT_EQ(costs, least);
}

TEST(BranchAndCut, EveryBoundHoldsAgainstBruteForce) {
    for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = seed % 3 == 1 ? random_problem(seed, 20) : tangled_problem(seed, 18);
        expect_least_costs(problem, sorted_costs(problem, BruteForce::solve(problem)), seed % 5 == 0 ? 4 : 1);
    }
}

TEST(BranchAndCut, AgreesWithDynamicProgramming) {
    for (unsigned seed = 0; seed < 25 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Structured made = StructuredBuilder::build(seed);
        expect_least_costs(made.problem, SweepOracle::solve(made).least_costs, 1);
    }
}

/// Queens need a tree of some size, whatever the cuts.
void expect_cheapest_queens(unsigned seeds, const Settings& settings) {
    const Problem board = queens(9);
    std::vector<Solution> solutions;
    for_each(board, collect(solutions));
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        Problem problem;
        for (std::uint32_t item = 0; item < board.item_count(); ++item)
            board.is_primary(Item{item}) ? problem.add_primary() : problem.add_secondary();
        // Every other board costs the same when it is turned half round.
        std::vector<Cost> costs(board.option_count());
        for (Cost& cost : costs) cost = static_cast<Cost>(random() % 200);
        if (seed % 2 == 0) std::copy_n(costs.begin(), costs.size() / 2, costs.rbegin());
        for (std::uint32_t option = 0; option < board.option_count(); ++option)
            problem.add_option(board.uses(Option{option}), costs[option]);
        expect_least_costs(problem, sorted_costs(problem, solutions), 1 + seed % 3, settings);
    }
}

TEST(BranchAndCut, FindsTheCheapestQueens) { expect_cheapest_queens(9, {}); }
TEST(BranchAndCut, SharesItsTreeAmongThreads) { expect_cheapest_queens(3, {.threads = 3}); }
TEST(BranchAndCut, GoesDepthFirstWithoutMemory) { expect_cheapest_queens(3, {.limits = {.memory = 1000}}); }

TEST(BranchAndCut, SpendsTheWorkLimitAsARival) {
    struct Idle : Technique {
        int turns = 0;
        Outcome advance(Ticks /*ticks*/) override { return ++turns, Outcome{}; }
    } idle;
    struct Ignore : detail::BasicQuestion {
        static void solution(detail::Tree& /*tree*/) {}
    };
    const Problem board = queens(13);
    const Settings settings{.limits = {.work = 5000}};
    detail::Job job(board, settings, {});
    detail::SideSearches rival({lend(idle, {.share = 1000})}, 0, [](Outcome&) {});
    const auto search = [&] { return std::make_unique<detail::Search<Ignore>>(job.root()); };
    EXPECT_FALSE(job.run(detail::on_schedule(job, {.search = search, .rival = &rival})));
    EXPECT_EQ(job.statistics().nodes, 5000);
    EXPECT_THAT(idle.turns, ::testing::AllOf(::testing::Gt(0), ::testing::Lt(20)));
}

TEST(CuttingPlanes, KeepEverySolution) {
    namespace lp = detail::lp;
    std::size_t cuts = 0;
    for (unsigned seed = 1; seed < 120; seed += 2) {
        SCOPED_TRACE(seed);
        const Problem problem = tangled_problem(seed, 18);
        lp::Formulation formulation = lp::formulate(problem, {problem, false}, detail::whole(problem));
        lp::presolve(formulation);
        const lp::Program& program = formulation.program;
        const std::vector<Solution> solutions = BruteForce::solve(problem);
        lp::CuttingPlanes planes(formulation);
        for (bool has_ended = false; !has_ended;) {
            has_ended = planes.advance(1'000'000, max_total_cost);
            cuts += program.rows.size() - planes.first_rows();
            for (const Solution& solution : solutions) {
                std::vector<std::int64_t> sums(program.rows.size());
                for (const Option option : solution) {
                    const lp::Variable column = formulation.columns[index(option)];
                    if (column == lp::no_variable) continue;
                    for (const auto [row, coefficient] : program.columns[column]) sums[row] += coefficient;
                }
                for (std::size_t row = 0; row < sums.size(); ++row) {
                    const auto [low, high] = program.bounds[program.sum_of(row)];
                    ASSERT_TRUE(low <= sums[row] && sums[row] <= high) << row;
                }
            }
        }
    }
    EXPECT_GT(cuts, 20);
}

}  // namespace
}  // namespace dlx::testing
