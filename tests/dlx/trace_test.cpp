#include "dlx/trace.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "dlx/error.hpp"
#include "dlx/formats.hpp"
#include "support/problems.hpp"

namespace dlx::testing {
namespace {

TEST(Trace, MeetsEachSolutionOnce) {
    std::size_t total = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        const Problem problem = random_problem(seed, 12);
        const Trace traced = trace(problem, 100'000);
        std::vector<Solution> met;
        for (const TraceStep& step : traced.steps) {
            if (step.kind == TraceStep::Kind::solution) std::ranges::sort(met.emplace_back(step.chosen));
        }
        std::ranges::sort(met);
        EXPECT_TRUE(traced.is_whole);
        EXPECT_EQ(met, BruteForce::solve(problem)) << seed;
        total += met.size();
    }
    EXPECT_GT(total, 150U);
}

TEST(Trace, ShowsForcedMovesAndDeadEnds) {
    using enum TraceStep::Kind;
    const Problem problem = read_problem("a b c\na b\nb c\na\n").problem;
    const Trace traced = trace(problem, 100);
    std::vector<TraceStep::Kind> kinds;
    for (const TraceStep& step : traced.steps) kinds.push_back(step.kind);
    EXPECT_EQ(kinds, (std::vector{choose, take, choose, take, solution, take_back, take_back}));
    EXPECT_EQ(traced.steps[0].item, Item{2});
    EXPECT_EQ(traced.steps[1].live_options, std::vector{Option{2}});
    EXPECT_EQ(traced.steps[1].open_items, std::vector{Item{0}});
    EXPECT_EQ(trace(read_problem("a b c\na b\nb c\n").problem, 100).steps[2].kind, dead_end);
}

TEST(Trace, KeepsToItsLimits) {
    const Trace traced = trace(queens(8), 50);
    EXPECT_EQ(traced.steps.size(), 50U);
    EXPECT_FALSE(traced.is_whole);
    EXPECT_THROW((void)trace(queens(40), 50), Error);
}

}  // namespace
}  // namespace dlx::testing
