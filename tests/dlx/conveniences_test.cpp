// What C++ callers try first.

#include <gmock/gmock.h>

#include <ranges>

#include "dlx/verify.hpp"
#include "support/problems.hpp"

namespace dlx::testing {
namespace {

static_assert(std::ranges::input_range<Solutions>);

// It has 2 to the power of `items` solutions.
Problem coin_tosses(unsigned items) {
    Problem problem;
    for (unsigned toss = 0; toss < items; ++toss) {
        const std::vector<Item> alone{problem.add_primary()};
        problem.add_option(alone);
        problem.add_option(alone, 1);
    }
    return problem;
}

TEST(Pulling, DoesOnlyTheWorkThatIsAskedFor) {
    Solutions lazy = solutions(coin_tosses(70));
    EXPECT_EQ(lazy.result().statistics.nodes, 0);
    unsigned taken = 0;
    for (const auto solution : lazy) {
        EXPECT_EQ(verify(coin_tosses(70), solution), std::nullopt);
        if (++taken == 3) break;
    }
    EXPECT_EQ(lazy.result().count, 3);
    EXPECT_EQ(lazy.result().status, Status::stopped);
    EXPECT_LT(lazy.result().statistics.nodes, 80);
}

TEST(Pulling, GoesOnAfterAMoveAndSaysWhenItIsComplete) {
    const Problem problem = queens(6);
    Solutions lazy = solutions(problem);
    ASSERT_TRUE(lazy.next());
    Solutions moved = std::move(lazy);
    EXPECT_EQ(std::ranges::distance(moved), 3);
    EXPECT_FALSE(moved.next());
    EXPECT_EQ(moved.result().status, Status::solved);

    Solutions none = solutions(queens(3));
    EXPECT_FALSE(none.next());
    EXPECT_EQ(none.result().status, Status::no_solution);
    EXPECT_EQ(std::ranges::distance(solutions(Problem())), 1);
}

TEST(Pulling, EndsAsStoppedAtALimitOrAnException) {
    Solutions limited = solutions(queens(12), {.limits = {.work = 500}});
    EXPECT_LT(std::ranges::distance(limited), 14200);
    EXPECT_EQ(limited.result().status, Status::stopped);

    Solutions failing = solutions(queens(6), {.hooks = {.prune = [](const Node&) -> bool { throw Error("hook"); }}});
    EXPECT_THROW(failing.next(), Error);
    EXPECT_FALSE(failing.next());
    EXPECT_EQ(failing.result().status, Status::stopped);
}

TEST(Visitors, MayReturnNothing) {
    unsigned visits = 0;
    EXPECT_EQ(for_each(queens(6), [&](auto /*solution*/) { ++visits; }).status, Status::solved);
    EXPECT_EQ(visits, 4);
    EXPECT_EQ(sample(queens(6), [&](auto /*solution*/) { ++visits; }, {.limits = {.work = 200}}).status,
              Status::stopped);
    EXPECT_GT(visits, 4);
}

TEST(Bounds, OfZeroRuleOutAnItemsOptions) {
    Problem problem;
    const Item wanted = problem.add_primary();
    const Item banned = problem.add_primary({0, 0});
    problem.add_option({wanted, banned}, -5);
    problem.add_option({banned}, -5);
    const Option allowed = problem.add_option({wanted});
    EXPECT_EQ(count(problem).count, 1);
    EXPECT_EQ(best(problem).solutions.at(0).options, Solution{allowed});
    EXPECT_NE(verify(problem, Solution{Option{0}}), std::nullopt);
}

}  // namespace
}  // namespace dlx::testing
