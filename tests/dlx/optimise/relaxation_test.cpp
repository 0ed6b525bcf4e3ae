/// The linear relaxation by the simplex method. Duality is the oracle: values and prices that agree prove each other.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "dlx/relax.hpp"
#include "support/problems.hpp"

namespace dlx::testing {
namespace {

void add_random_options(Problem& problem, std::size_t count, std::mt19937& random) {
    while (count-- > 0) {
        std::vector<Item> items;
        for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
            if (random() % problem.item_count() < 4) items.push_back(Item{item});
        }
        if (!items.empty()) problem.add_option(items, static_cast<Cost>(random() % 40) - 5);
    }
}

/// Each item has options to itself, so there is always a solution.
Problem uncoloured_problem(std::uint32_t items, std::mt19937& random) {
    const std::vector<Multiplicity> kinds{{1, 1}, {1, 1}, {0, 1}, {1, Multiplicity::any}, {2, 3}};
    Problem problem;
    while (items-- > 0) {
        const Item item = problem.add_primary(kinds[random() % kinds.size()]);
        for (const Cost cost : {50, 60}) problem.add_option({item}, cost);
    }
    add_random_options(problem, 3 * problem.item_count(), random);
    return problem;
}

void expect_optimal(const Problem& problem, const RelaxResult& answer, bool maximize) {
    constexpr double slight = 1e-5;
    const double sign = maximize ? -1 : 1;
    ASSERT_EQ(answer.status, Status::solved);
    std::vector<double> held(problem.item_count());
    double primal = 0, dual = 0;
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        auto reduced = static_cast<double>(problem.cost(Option{option}));
        primal += reduced * answer.values[option];
        bool is_capped = false;
        for (const Use use : problem.uses(Option{option})) {
            held[index(use.item)] += answer.values[option];
            reduced -= answer.prices[index(use.item)];
            is_capped = is_capped || problem.multiplicity(use.item).high == 1;
        }
        ASSERT_NEAR(answer.reduced_costs[option], reduced, slight);
        ASSERT_TRUE(!is_capped || sign * reduced > -slight);
        dual += sign * reduced < 0 ? reduced : 0;
    }
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        const auto [low, high] = problem.multiplicity(Item{item});
        ASSERT_TRUE(held[item] > low - slight && held[item] < high + slight);
        if (std::abs(answer.prices[item]) > slight * slight)
            dual += answer.prices[item] * (sign * answer.prices[item] > 0 ? low : high);
    }
    ASSERT_NEAR(primal, answer.bound, slight);
    ASSERT_NEAR(dual, answer.bound, slight);
}

TEST(Relax, GivesValuesAndPricesThatProveEachOtherAsOptionsAreAdded) {
    std::uint64_t warm_iterations = 0, cold_iterations = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const bool maximize = seed % 4 == 0;
        Problem problem = uncoloured_problem(3 + seed, random);
        const RelaxResult cold = relax(problem, {.maximize = maximize});
        ASSERT_NO_FATAL_FAILURE(expect_optimal(problem, cold, maximize));
        add_random_options(problem, 3, random);
        const RelaxResult warm = relax(problem, {.maximize = maximize, .start = cold.basis});
        ASSERT_NO_FATAL_FAILURE(expect_optimal(problem, warm, maximize));
        cold_iterations += cold.statistics.nodes;
        warm_iterations += warm.statistics.nodes;
    }
    EXPECT_LT(3 * warm_iterations, cold_iterations);
}

TEST(Relax, BoundsEverySolutionOfAColouredProblem) {
    unsigned refuted = 0;
    for (unsigned seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed, 14);
        const RelaxResult answer = relax(problem);
        refuted += answer.status == Status::no_solution ? 1 : 0;
        for (const Solution& solution : BruteForce::solve(problem)) {
            Cost cost = 0;
            for (const Option option : solution) cost += problem.cost(option);
            ASSERT_EQ(answer.status, Status::solved);
            ASSERT_LE(answer.bound, static_cast<double>(cost) + 1e-6);
        }
    }
    EXPECT_GT(refuted, 0);
}

TEST(Relax, HeedsForcedAndForbiddenOptionsFromAnyBasis) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed, 10);
        const std::vector<Solution> solutions = BruteForce::solve(problem);
        if (solutions.empty()) continue;
        Settings settings;
        settings.forced = solutions.back();
        Cost cost = 0;
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
            const bool is_forced = std::ranges::count(settings.forced, Option{option}) > 0;
            cost += is_forced ? problem.cost(Option{option}) : 0;
            if (!is_forced) settings.forbidden.push_back(Option{option});
        }
        const RelaxGoal goal{.start = relax(random_problem(seed + 1, 14)).basis};
        const RelaxResult answer = relax(problem, goal, settings);
        ASSERT_EQ(answer.status, Status::solved);
        ASSERT_NEAR(answer.bound, static_cast<double>(cost), 1e-6);
        settings.forbidden = settings.forced;
        ASSERT_EQ(relax(problem, goal, settings).status == Status::no_solution, !settings.forced.empty());
    }
}

TEST(Relax, HasNoSolutionForAHugeNeed) {
    Problem problem;
    problem.add_option({problem.add_primary({3'000'000'000, Multiplicity::any})}, 1);
    EXPECT_EQ(relax(problem).status, Status::no_solution);
}

TEST(Relax, FindsTheShortestPathThroughAChainOfColours) {
    constexpr std::size_t states = 4, steps = 12;
    std::mt19937 random(1);
    Problem problem;
    std::vector<Colour> colours;
    for (const char* name : {"a", "b", "c", "d"}) colours.push_back(problem.add_colour(name));
    std::vector<Cost> shortest(states);
    Item before = problem.add_secondary();
    for (std::size_t step = 0; step < steps; ++step) {
        const Item move = problem.add_primary(), after = problem.add_secondary();
        std::vector<Cost> next(states, max_total_cost);
        for (std::size_t arc = 0; arc < states * states; ++arc) {
            const auto cost = static_cast<Cost>(random() % 100);
            problem.add_option({move, {before, colours[arc / states]}, {after, colours[arc % states]}}, cost);
            next[arc % states] = std::min(next[arc % states], shortest[arc / states] + cost);
        }
        shortest = next;
        before = after;
    }
    EXPECT_NEAR(relax(problem).bound, static_cast<double>(std::ranges::min(shortest)), 1e-6);
}

}  // namespace
}  // namespace dlx::testing
