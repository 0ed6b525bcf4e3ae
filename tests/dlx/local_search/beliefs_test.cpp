#include "techniques/local_search/beliefs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "common/random.hpp"
#include "support/problems.hpp"

namespace dlx::detail {
namespace {

Biases biases_after_many_rounds(const Problem& problem) {
    const Candidates candidates(problem);
    Beliefs beliefs(problem, candidates, 1);
    Biases biases{std::vector<std::uint8_t>(problem.option_count())};
    for (int round = 0; round < 30; ++round) {
        Ticks ticks = std::numeric_limits<Ticks>::max();
        EXPECT_TRUE(beliefs.propagate(ticks, biases));
    }
    return biases;
}

/// Items and options with no cycle among them. Each primary item can be covered alone, so there are many solutions.
Problem random_tree(std::uint64_t seed) {
    Random random(seed);
    Problem problem;
    problem.add_option({problem.add_primary()});
    while (problem.option_count() < 22) {
        std::vector<Use> uses{Item{random.below(problem.item_count())}, problem.add_primary()};
        problem.add_option({uses.back()});
        if (random.below(2) == 0) uses.emplace_back(problem.add_secondary());
        problem.add_option(uses);
    }
    return problem;
}

TEST(Beliefs, AreTheSharesOfSolutionsOnATree) {
    // The random tastes, and the first sweeps of each round, blur the estimate.
    constexpr double tolerance = weight_step / 4.0;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const Problem problem = random_tree(seed);
        const std::vector<Solution> solutions = testing::BruteForce::solve(problem);
        const Biases biases = biases_after_many_rounds(problem);
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
            const auto holds_it = [&](const Solution& each) {
                return std::ranges::binary_search(each, Option{option});
            };
            const double share =
                static_cast<double>(std::ranges::count_if(solutions, holds_it)) / static_cast<double>(solutions.size());
            EXPECT_NEAR(biases.penalties[option], -std::log(share) * weight_step, tolerance) << seed << " " << option;
        }
    }
}

TEST(Beliefs, StayFiniteWithOptionsOfVeryManyItems) {
    Problem problem;
    std::vector<Item> items;
    while (items.size() < 400) items.push_back(problem.add_primary());
    const Option whole = problem.add_option(items);
    items.pop_back();
    const Option useless = problem.add_option(items);
    const Option alone = problem.add_option({items.front()});
    const Biases biases = biases_after_many_rounds(problem);
    EXPECT_GE(biases.of(whole), biases.of(useless));
    EXPECT_GT(biases.of(whole), biases.of(alone) + weight_step);
}

}  // namespace
}  // namespace dlx::detail
