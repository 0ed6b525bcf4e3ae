#include "questions/questions.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "dlx/tunings.hpp"
#include "support/problems.hpp"
#include "support/scale.hpp"

namespace dlx::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Optional;

std::vector<Solution> all_solutions(const Problem& problem, const Settings& settings, const detail::Tuning& tuning) {
    std::vector<Solution> solutions;
    const CountResult result = detail::for_each(problem, collect(solutions), settings, tuning);
    EXPECT_EQ(result.count, solutions.size());
    EXPECT_EQ(result.status, solutions.empty() ? Status::no_solution : Status::solved);
    std::ranges::sort(solutions);
    return solutions;
}

void expect_solutions(const Problem& problem, const Settings& settings, const std::vector<Solution>& expected) {
    for (const detail::Tuning& tuning : all_tunings()) {
        ASSERT_EQ(all_solutions(problem, settings, tuning), expected);
        ASSERT_EQ(detail::count(problem, settings, tuning).count, expected.size());
        const FirstResult found = detail::first(problem, settings, tuning);
        ASSERT_EQ(found.status, expected.empty() ? Status::no_solution : Status::solved);
        if (!expected.empty()) {
            ASSERT_THAT(expected, Contains(found.solution));
        }
    }
}

bool holds(std::span<const Option> solution, Option option) { return std::ranges::count(solution, option) > 0; }

TEST(Questions, AgreeWithBruteForce) {
    std::size_t solvable = 0;
    for (unsigned seed = 0; seed < scaled(600); ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed, seed % 8 == 0 ? 24 : 16);
        const std::vector<Solution> expected = BruteForce::solve(problem);
        ASSERT_NO_FATAL_FAILURE(expect_solutions(problem, {}, expected));
        solvable += expected.empty() ? 0 : 1;
        ASSERT_TRUE(expected.empty() || !explain(problem));
    }
    EXPECT_GT(solvable, scaled(300));
}

TEST(Questions, AgreeWithBruteForceOnThreads) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed, 22);
        ASSERT_NO_FATAL_FAILURE(expect_solutions(problem, {.threads = 3}, BruteForce::solve(problem)));
    }
}

TEST(Questions, KeepForcedAndForbiddenOptions) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed);
        const Settings settings{.forced = {Option{seed % 8}, Option{seed % 5}}, .forbidden = {Option{seed % 7}}};
        std::vector<Solution> expected = BruteForce::solve(problem);
        std::erase_if(expected, [&](const Solution& solution) {
            return !holds(solution, settings.forced[0]) || !holds(solution, settings.forced[1]) ||
                   holds(solution, settings.forbidden[0]);
        });
        ASSERT_NO_FATAL_FAILURE(expect_solutions(problem, settings, expected));
        ASSERT_TRUE(expected.empty() || !explain(problem, settings));
    }
    EXPECT_THROW((void)count(queens(4), {.forced = {Option{16}}}), Error);
    EXPECT_THROW((void)count(queens(4), {.forbidden = {Option{16}}}), Error);
}

TEST(Questions, FollowHooks) {
    const auto too_many = [](std::span<const Option> chosen) { return chosen.size() > 3; };
    Settings settings;
    settings.hooks.prune = [&](const Node& node) { return too_many(node.chosen); };
    settings.hooks.branch = [](const Node& node) { return node.open_items.back(); };
    for (unsigned seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed);
        std::vector<Solution> expected = BruteForce::solve(problem);
        std::erase_if(expected, too_many);
        ASSERT_NO_FATAL_FAILURE(expect_solutions(problem, settings, expected));
    }
    settings.hooks.branch = [](const Node&) { return Item{20}; };
    EXPECT_THROW((void)count(queens(6), settings), Error);
}

TEST(Questions, AgreeWithTheLinksOnLargerProblems) {
    unsigned compared = 0;
    for (unsigned seed = 0; seed < scaled(120); ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed, 60);
        const CountResult expected = count(problem, {.engine = Engine::links, .limits = {.work = 20'000}});
        if (expected.status == Status::stopped) continue;
        for (const auto& tuning : all_tunings()) ASSERT_EQ(detail::count(problem, {}, tuning).count, expected.count);
        ++compared;
    }
    EXPECT_GT(compared, scaled(60));
}

TEST(Questions, SearchTheSameTreeOnEveryKernel) {
    // Between them these have many blocks of lanes, and lanes of many planes.
    for (const Problem& problem : {queens(9), dominoes(3, 14), partitions(8)}) {
        const CountResult expected = count(problem, {.engine = Engine::links});
        for (const detail::Kernel* kernel : detail::supported_kernels()) {
            const CountResult result = detail::count(problem, {}, {Engine::bits, kernel, true});
            EXPECT_EQ(result.count, expected.count) << kernel->name;
            EXPECT_EQ(result.statistics.nodes, expected.statistics.nodes) << kernel->name;
        }
    }
}

TEST(Count, MatchesKnownNumbers) {
    EXPECT_EQ(count(queens(11)).count, 2680);
    EXPECT_EQ(count(dominoes(12, 12)).count, 53060477521960000);
    EXPECT_EQ(count(partitions(11)).count, 678570);
    EXPECT_EQ(count(dominoes(2, 99)).count.to_string(), "354224848179261915075");
}

TEST(Count, MatchesKnownNumbersOnThreads) {
    EXPECT_EQ(count(queens(11), {.threads = 4}).count, 2680);
    EXPECT_EQ(count(dominoes(10, 10), {.threads = 0}).count, 258584046368);
    EXPECT_EQ(count(dominoes(4, 60), {.threads = 3}).count, count(dominoes(60, 4)).count);
}

TEST(Count, ForgetsColoursThatNoLongerMatter) {
    // The proper 3-colourings of a path of 80 edges.
    Problem problem;
    const std::vector<Colour> colours{problem.add_colour("r"), problem.add_colour("g"), problem.add_colour("b")};
    Item from = problem.add_secondary();
    for (int edge = 0; edge < 80; ++edge) {
        const Item item = problem.add_primary();
        const Item to = problem.add_secondary();
        for (int pair = 0; pair < 9; ++pair) {
            if (pair / 3 != pair % 3) problem.add_option({item, {from, colours[pair / 3]}, {to, colours[pair % 3]}});
        }
        from = to;
    }
    EXPECT_EQ(count(problem).count.to_string(), "3626777458843887524118528");
}

TEST(Count, IsRightInLittleMemory) {
    EXPECT_EQ(count(dominoes(6, 6), {.limits = {.memory = 0}}).count, 6728);
    EXPECT_EQ(count(dominoes(8, 8), {.limits = {.memory = 20'000}}).count, 12988816);
    EXPECT_EQ(count(dominoes(2, 900), {.limits = {.memory = 100'000}}).count, count(dominoes(900, 2)).count);
}

TEST(Count, TakesItsMemoAndThePacksOfAllThreadsFromOnePool) {
    constexpr std::size_t limit = 300'000;
    const detail::Tuning tuning{.memory = std::make_shared<detail::MemoryPool>(limit)};
    // What a visitor cannot reserve is what the search holds.
    const auto can_reserve = [&](std::size_t bytes) {
        return detail::MemoryPool::Reservation(*tuning.memory).grow_to(bytes);
    };
    bool was_short = false;
    const auto visit = [&](std::span<const Option>) { return was_short |= !can_reserve(limit / 2), Next::more; };
    EXPECT_EQ(detail::for_each(partitions(9), visit, {.threads = 4}, tuning).count, 21147);
    EXPECT_TRUE(was_short);
    EXPECT_EQ(detail::count(dominoes(10, 10), {.threads = 4}, tuning).count, 258584046368);
    EXPECT_TRUE(can_reserve(limit / 3 * 2));
}

TEST(Count, MultipliesIndependentParts) {
    EXPECT_EQ(count(loners(70, 2)).count.to_string(), "1180591620717411303424");
    // Three boards of eight queens, with their items interleaved.
    const Problem one = queens(8);
    Problem three;
    for (std::uint32_t item = 0; item < 3 * one.item_count(); ++item) {
        one.is_primary(Item{item / 3}) ? three.add_primary() : three.add_secondary();
    }
    for (std::uint32_t option = 0; option < 3 * one.option_count(); ++option) {
        std::vector<Use> uses;
        for (const Use use : one.uses(Option{option / 3})) uses.emplace_back(Item(3 * index(use.item) + option % 3));
        three.add_option(uses);
    }
    const CountResult result = count(three);
    EXPECT_EQ(result.count, 92 * 92 * 92);
    EXPECT_LE(result.statistics.nodes, 3 * count(one, {.engine = Engine::links}).statistics.nodes);
}

TEST(Cases, SmallOnes) {
    Problem problem;
    expect_solutions(problem, {}, {Solution{}});
    const Item x = problem.add_secondary("x");
    problem.add_option({x});
    expect_solutions(problem, {}, {Solution{}});
    const Item a = problem.add_primary("a");
    const Item b = problem.add_primary("b");
    problem.add_option({a, x});
    expect_solutions(problem, {}, {});
    EXPECT_EQ(explain(problem), "item 'b' is in no option");
    problem.add_option({b, x});
    problem.add_option({a});
    problem.add_option({b});
    EXPECT_EQ(count(problem).count, 3);
    expect_solutions(loners(2, 1), {}, {{Option{0}, Option{1}}});
    expect_solutions(loners(1, 2), {}, {{Option{0}}, {Option{1}}});
}

TEST(Cases, WideAndDeepOnes) {
    for (const Engine engine : {Engine::automatic, Engine::links}) {
        EXPECT_EQ(count(loners(1, 70'000), {.engine = engine}).count, 70'000);
        EXPECT_EQ(count(loners(scaled(200'000), 1), {.engine = engine}).count, 1);
        EXPECT_EQ(first(dominoes(2, scaled(50'000)), {.engine = engine}).solution.size(), scaled(50'000));
        EXPECT_EQ(first(loners(20, 10), {.engine = engine}).solution.size(), 20U);
    }
}

TEST(Limits, StopASearchAndLeaveTheProblemWhole) {
    const Problem problem = queens(9);
    for (const auto& tuning : all_tunings()) {
        const CountResult cut = detail::count(problem, {.limits = {.work = 500}}, tuning);
        EXPECT_EQ(cut.status, Status::stopped);
        EXPECT_EQ(cut.statistics.nodes, 500U);
        EXPECT_EQ(cut.count, detail::count(problem, {.limits = {.work = 500}}, tuning).count);
        EXPECT_EQ(detail::count(problem, {}, tuning).count, 352);
    }
    EXPECT_EQ(count(queens(30), {.limits = {.time = Seconds(0.01)}}).status, Status::stopped);
    EXPECT_EQ(first(problem, {.limits = {.work = 1}}).status, Status::stopped);
}

TEST(Limits, AStopTokenEndsAllThreads) {
    std::stop_source source;
    const Settings settings{.threads = 3, .limits = {.stop = source.get_token()}};
    int seen = 0;
    const auto visit = [&](std::span<const Option>) {
        if (++seen == 5000) source.request_stop();
        return Next::more;
    };
    const CountResult result = for_each(loners(40, 3), visit, settings);
    EXPECT_EQ(result.status, Status::stopped);
    EXPECT_EQ(result.count, seen);
    EXPECT_EQ(count(queens(30), settings).status, Status::stopped);
}

TEST(Visitor, IsLeftAloneByAllThreadsOnceItStopsOrThrows) {
    int seen = 0;
    const auto stop = [&](std::span<const Option>) { return ++seen == 9000 ? Next::stop : Next::more; };
    const CountResult result = for_each(loners(40, 3), stop, {.threads = 3});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.count, 9000);
    EXPECT_EQ(seen, 9000);

    const auto fail = [&](std::span<const Option>) {
        return ++seen == 18000 ? throw std::range_error("") : Next::more;
    };
    EXPECT_THROW(for_each(loners(40, 3), fail, {.threads = 3}), std::range_error);
    EXPECT_EQ(seen, 18000);
}

TEST(Sample, PassesAChiSquaredTest) {
    double chi_squared = 0;
    double freedom = 0;
    for (unsigned seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed);
        const std::vector<Solution> expected = BruteForce::solve(problem);
        if (expected.size() > 100) continue;
        constexpr double each = 20;
        std::map<Solution, double> drawn;
        std::size_t draws = 0;
        const auto note = [&](std::span<const Option> solution) {
            ++drawn[{solution.begin(), solution.end()}];
            return ++draws < each * expected.size() ? Next::more : Next::stop;
        };
        const auto tuning = all_tunings()[seed % all_tunings().size()];
        const CountResult result = detail::sample(problem, note, {.seed = seed}, tuning);
        ASSERT_EQ(result.status, expected.empty() ? Status::no_solution : Status::solved);
        ASSERT_EQ(result.count, draws);
        for (const Solution& solution : expected) chi_squared += std::pow(drawn[solution] - each, 2) / each;
        ASSERT_EQ(drawn.size(), expected.size());
        freedom += expected.empty() ? 0 : expected.size() - 1;
    }
    ASSERT_GT(freedom, 500);
    EXPECT_NEAR(chi_squared, freedom, 3.3 * std::sqrt(2 * freedom));
}

TEST(Sample, DrawsEvenlyFromMoreThanCanBeListed) {
    std::vector<int> taken(160);
    const auto note = [&](std::span<const Option> solution) {
        for (const Option option : solution) ++taken[index(option)];
        return taken[0] + taken[1] < 400 ? Next::more : Next::stop;
    };
    EXPECT_EQ(sample(loners(80, 2), note).count, 400);
    for (const int times : taken) EXPECT_NEAR(times, 200, 45);
}

TEST(Sample, RemembersNothingByHashOnTheLinks) {
    int draws = 0;
    const auto visit = [&](std::span<const Option>) { return ++draws % 50 == 0 ? Next::stop : Next::more; };
    EXPECT_GT(sample(dominoes(6, 6), visit).statistics.remembered, 0U);
    EXPECT_EQ(sample(dominoes(6, 6), visit, {.engine = Engine::links}).statistics.remembered, 0U);
}

TEST(Sample, KeepsToItsLimitsAndRefusesWhatItCannotHonour) {
    std::vector<Solution> drawn;
    EXPECT_EQ(sample(loners(1, 1), collect(drawn), {.limits = {.work = 10}}).status, Status::stopped);
    EXPECT_EQ(drawn.size(), 10U);
    EXPECT_EQ(sample(queens(20), collect(drawn), {.limits = {.work = 10}}).count, 0);
    EXPECT_THROW(sample(queens(4), collect(drawn), {.hooks = {.bound = [](const Node&) { return 0; }}}), Error);
    EXPECT_THROW(sample(queens(4), collect(drawn), {.threads = max_threads + 1}), Error);
    EXPECT_THROW(sample(queens(4), collect(drawn), {.shard = {1, 2}}), Error);
    EXPECT_THROW(sample(queens(4), collect(drawn), {.checkpoints = {.save = [](const Checkpoint&) {}}}), Error);
}

TEST(Explain, GivesShortReasons) {
    Problem twice;
    twice.add_option({twice.add_primary("a", {2, 3})});
    EXPECT_EQ(explain(twice), "item 'a' must be held 2 times, but is in only 1 option");
    EXPECT_THAT(explain(dominoes(5, 5)), Optional(HasSubstr("multiple of 2")));
    EXPECT_THAT(explain(queens(3)), Optional(HasSubstr("each way to cover item number 0")));
    EXPECT_THAT(explain(queens(1), {.forbidden = {Option{0}}}), Optional(HasSubstr("in no allowed option")));
    EXPECT_THAT(explain(queens(8), {.forced = {Option{0}, Option{1}}}), Optional(HasSubstr("clashes")));
    EXPECT_EQ(explain(queens(8)), std::nullopt);
}

}  // namespace
}  // namespace dlx::testing
