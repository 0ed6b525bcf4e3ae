#include "dlx/viable.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <stop_token>
#include <utility>
#include <vector>

#include "dlx/few.hpp"
#include "support/problems.hpp"
#include "support/structured.hpp"

namespace dlx::testing {
namespace {

using ::testing::IsEmpty;

// The options that at least `times` of the solutions hold.
std::vector<Option> held_by(const Problem& problem, const std::vector<Solution>& solutions, std::size_t times) {
    std::vector<Option> options;
    for (std::uint32_t option = 0; option < problem.option_count() && !solutions.empty(); ++option) {
        const auto holds = [&](const Solution& solution) {
            return std::ranges::binary_search(solution, Option{option});
        };
        if (std::cmp_greater_equal(std::ranges::count_if(solutions, holds), times)) options.push_back(Option{option});
    }
    return options;
}

TEST(Few, AgreesWithBruteForce) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const Problem problem = random_problem(seed, 16);
        const std::vector<Solution> solutions = BruteForce::solve(problem);
        ASSERT_THAT(few(problem, solutions.size() + 1).solutions, ::testing::UnorderedElementsAreArray(solutions))
            << seed;
        ASSERT_EQ(few(problem, 2).solutions.size(), std::min<std::size_t>(2, solutions.size())) << seed;
    }
}

TEST(Viable, AgreesWithBruteForce) {
    unsigned solvable = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed, 16);
        std::vector<Solution> solutions = BruteForce::solve(problem);
        Settings settings{.engine = seed % 4 == 0 ? Engine::links : Engine::automatic, .seed = seed};
        if (seed % 3 == 0) {
            settings.forced = {Option{1}};
            settings.forbidden = {Option{0}};
            std::erase_if(solutions, [](const Solution& one) { return one.empty() || one.front() != Option{1}; });
        }
        solvable += solutions.empty() ? 0 : 1;
        const OptionsResult some = viable(problem, settings);
        const OptionsResult every = forced_options(problem, settings);
        ASSERT_EQ(some.options, held_by(problem, solutions, 1));
        ASSERT_EQ(every.options, held_by(problem, solutions, solutions.size()));
        std::vector<Option> odd;
        for (std::uint32_t option = 1; option < problem.option_count(); option += 2) odd.push_back(Option{option});
        std::vector<Option> viable_odd;
        std::ranges::set_intersection(odd, some.options, std::back_inserter(viable_odd));
        const OptionsResult among = viable_among(problem, odd, settings);
        ASSERT_EQ(among.options, viable_odd);
        for (const OptionsResult& result : {some, every, among}) {
            ASSERT_EQ(result.status, solutions.empty() ? Status::no_solution : Status::solved);
            ASSERT_THAT(result.undecided, IsEmpty());
        }
    }
    EXPECT_GT(solvable, 60U);
}

TEST(Viable, AgreesWithCountsOnStructuredProblems) {
    unsigned solvable = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        const Structured structured = StructuredBuilder::build(seed);
        const Problem& problem = structured.problem;
        const Count all = SweepOracle::solve(structured).count;
        std::vector<Option> in_some;
        std::vector<Option> in_every;
        for (std::uint32_t option = 0; option < problem.option_count() && all != 0U; ++option) {
            const Count holding = count(problem, {.forced = {Option{option}}}).count;
            if (holding != 0U) in_some.push_back(Option{option});
            if (holding == all) in_every.push_back(Option{option});
        }
        solvable += all != 0U ? 1 : 0;
        ASSERT_EQ(viable(problem).options, in_some);
        ASSERT_EQ(forced_options(problem).options, in_every);
    }
    EXPECT_GT(solvable, 5U);
}

TEST(Viable, TakesFarFewerSearchesThanThereAreOptions) {
    const OptionsResult result = viable(loners(300, 3));
    EXPECT_EQ(result.options.size(), 900U);
    EXPECT_LT(result.statistics.nodes, 3000U);
}

TEST(Viable, SaysWhatIsUndecidedWhenStopped) {
    const Problem problem = queens(7);
    const Settings corner{.forced = {Option{0}}};
    for (const auto question : {viable, forced_options}) {
        const OptionsResult whole = question(problem, corner);
        for (std::uint64_t work = 0;; ++work) {
            Settings settings = corner;
            settings.limits.work = work;
            const OptionsResult part = question(problem, settings);
            std::vector<Option> possible;
            std::ranges::merge(part.options, part.undecided, std::back_inserter(possible));
            ASSERT_TRUE(std::ranges::includes(whole.options, part.options));
            ASSERT_TRUE(std::ranges::includes(possible, whole.options));
            ASSERT_EQ(part.status, part.undecided.empty() ? Status::solved : Status::stopped);
            if (part.status == Status::stopped) continue;
            EXPECT_GT(work, 3U);
            break;
        }
    }
}

TEST(Viable, HeedsAStopToken) {
    std::stop_source source;
    source.request_stop();
    const OptionsResult result = viable(queens(12), {.limits = {.stop = source.get_token()}});
    EXPECT_EQ(result.status, Status::stopped);
    EXPECT_EQ(result.undecided.size(), 144U);
}

TEST(Viable, RefusesSettingsThatDoNotFit) {
    EXPECT_THROW((void)viable(queens(4), {.forced = {Option{16}}}), Error);
    EXPECT_THROW((void)viable(queens(4), {.shard = {1, 2}}), Error);
}

TEST(Viable, SettlesInterchangeableOptionsWithOneSolution) {
    constexpr std::size_t options = 20'000;
    Problem problem;
    const Item item = problem.add_primary();
    for (std::size_t added = 0; added < options; ++added) problem.add_option({item, problem.add_secondary()});
    const Settings settings{.limits = {.work = 5 * options}};
    EXPECT_EQ(viable(problem, settings).options.size(), options);
    EXPECT_EQ(forced_options(problem, settings).status, Status::solved);
}

}  // namespace
}  // namespace dlx::testing
