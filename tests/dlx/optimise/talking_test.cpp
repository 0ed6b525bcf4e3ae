/// What `best` says on its way, and what it makes of covering problems and of colours.

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <stop_token>

#include "dlx/formats.hpp"
#include "dlx/tunings.hpp"
#include "dlx/verify.hpp"
#include "questions/best/covering.hpp"
#include "questions/questions.hpp"
#include "support/files.hpp"
#include "support/problems.hpp"
#include "support/structured.hpp"
#include "techniques/local_search/cover_search.hpp"

namespace dlx::testing {
namespace {

Cost total_of(const Problem& problem, const Solution& options) {
    Cost total = 0;
    for (const Option option : options) total += problem.cost(option);
    return total;
}

/// Overlapping stretches of a ring of items, so that some options and items are dominated. Some items are needed twice.
Problem ring_covering(std::uint64_t seed, std::uint32_t items, std::uint32_t options, Cost least_cost) {
    std::mt19937_64 random(seed);
    Problem problem;
    for (std::uint32_t item = 0; item < items; ++item) {
        problem.add_primary({seed % 3 == 0 ? static_cast<std::uint32_t>(random() % 3) : 1, Multiplicity::any});
    }
    for (std::uint32_t option = 0; option < options; ++option) {
        std::vector<Item> held{Item{option % items}};
        for (std::uint32_t ahead = 1; ahead < 5; ++ahead) {
            if (random() % 2 == 0) held.push_back(Item{(option + ahead) % items});
        }
        problem.add_option(held, seed % 4 == 1 ? 1 : least_cost + static_cast<Cost>(random() % 9));
    }
    return problem;
}

/// The points that meet every line of the affine space of 3^`dimension` points. Its LP is very weak.
Problem affine_lines(unsigned dimension) {
    std::uint32_t points = 1;
    while (dimension-- > 0) points *= 3;
    Problem problem;
    std::vector<std::vector<Item>> lines(points);
    for (std::uint32_t one = 0; one < points; ++one) {
        for (std::uint32_t two = one + 1; two < points; ++two) {
            std::uint32_t three = 0;
            for (std::uint32_t place = 1; place < points; place *= 3)
                three += (6 - one / place % 3 - two / place % 3) % 3 * place;
            if (three < two) continue;
            const Item line = problem.add_primary({1, Multiplicity::any});
            for (const std::uint32_t point : {one, two, three}) lines[point].push_back(line);
        }
    }
    for (const std::vector<Item>& held : lines) problem.add_option(held, 1);
    return problem;
}

TEST(Covering, AgreesWithBruteForceThoughReduced) {
    std::size_t removed = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = ring_covering(seed, 5 + seed % 3, 12, seed % 5 == 0 ? -2 : 1);
        std::vector<Cost> costs;
        for (const Solution& solution : BruteForce::solve(problem)) costs.push_back(total_of(problem, solution));
        if (costs.empty()) continue;
        std::ranges::sort(costs);
        for (const bool eager : {false, true}) {
            for (const Goal& goal : {Goal{}, Goal{.top = 2}, Goal{.maximize = true}}) {
                const BestResult result = detail::best(problem, goal, {}, {.eager = eager});
                ASSERT_EQ(result.solutions.at(0).cost, goal.maximize ? costs.back() : costs.front());
                ASSERT_EQ(result.bound, result.solutions[0].cost);
                ASSERT_EQ(verify(problem, result.solutions[0].options), std::nullopt);
                ASSERT_TRUE(goal.top == 1 || costs.size() == 1 || result.solutions.at(1).cost == costs[1]);
            }
        }
        detail::Root root = detail::make_root(problem, {}, {});
        if (detail::is_covering(root)) detail::reduce_covering(root, {problem, false}, Budget(Limits{}));
        removed += problem.option_count() - root.residual.options.size();
    }
    EXPECT_GT(removed, 60 * 6);
}

TEST(Covering, LocalSearchFindsWhatTheSearchProves) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        Problem problem = ring_covering(seed, 20, 80, 1);
        std::vector<Cost> costs;
        for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
            if (problem.multiplicity(Item{item}).low == 0) problem.set_multiplicity(Item{item}, {3, Multiplicity::any});
        }
        for (std::uint32_t option = 0; option < problem.option_count(); ++option)
            costs.push_back(problem.cost(Option{option}));
        const Solution cover = detail::CoverSearch(problem, costs, seed).advance(3'000'000, max_total_cost).value();
        ASSERT_EQ(verify(problem, cover), std::nullopt) << seed;
        EXPECT_EQ(total_of(problem, cover), best(problem, {}, {.engine = Engine::links}).bound) << seed;
    }
}

// The largest cap in AG(4, 3) has 20 points, and the LP proves only 81 / 3.
TEST(Covering, FindsTheRecordAndRaisesTheBoundWhereTheLpIsWeak) {
    const BestResult result = detail::best(affine_lines(4), {}, {.limits = {.work = 1500}}, {.eager = true});
    ASSERT_EQ(result.status, Status::stopped);
    EXPECT_EQ(result.solutions.at(0).cost, 61);
    EXPECT_GT(result.bound, 27);
}

TEST(Covering, ProvesTheKnownCostsOfTheCorpus) {
    DLX_REQUIRE_SHARED();
    for (const auto& [name, cost] : {std::pair("scp41", 429), {"scpa1", 253}, {"scpb1", 69}}) {
        const BestResult result =
            best(read_problem(contents(shared_path(std::string("corpora/covering/") + name + ".txt"))).problem);
        EXPECT_EQ(result.status, Status::solved);
        EXPECT_EQ(result.bound, cost);
    }
}

TEST(BestOnItsWay, ReportsEachImprovementFromTheStartOn) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        const Structured made = StructuredBuilder::build(seed);
        const FirstResult any = first(made.problem);
        if (any.status != Status::solved) continue;
        std::vector<Cost> costs;
        const auto note = [&](const CostedSolution& found) {
            EXPECT_EQ(verify(made.problem, found.options), std::nullopt);
            EXPECT_EQ(found.cost, total_of(made.problem, found.options));
            EXPECT_TRUE(costs.empty() || found.cost < costs.back());
            costs.push_back(found.cost);
        };
        const BestResult result =
            best(made.problem, {.start = any.solution, .on_improvement = note}, {.threads = 1 + seed % 2});
        ASSERT_EQ(costs.at(0), total_of(made.problem, any.solution));
        ASSERT_EQ(costs.back(), SweepOracle::solve(made).least_costs.front());
        ASSERT_EQ(result.solutions.at(0).cost, costs.back());
    }
}

TEST(BestOnItsWay, NeverClaimsTooMuchWhenStoppedOrWithinAGap) {
    unsigned inexact = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const Structured made = StructuredBuilder::build(seed);
        const std::vector<Cost> least = SweepOracle::solve(made).least_costs;
        if (least.empty()) continue;
        for (const unsigned work : {1, 4, 10, 25}) {
            const Settings settings{.threads = 1 + seed % 2, .limits = {.work = work}};
            ASSERT_LE(detail::best(made.problem, {}, settings, {.eager = true}).bound, least.front());
        }
        const BestResult near = best(made.problem, {.gap = 0.25});
        const Cost cost = near.solutions.at(0).cost;
        ASSERT_EQ(near.status, Status::solved);
        ASSERT_LE(near.bound, least.front());
        ASSERT_LE(4 * (cost - near.bound), std::abs(cost));
        inexact += near.bound < cost ? 1 : 0;
    }
    EXPECT_GT(inexact, 0);
}

TEST(BestOnItsWay, ReportsTheBoundOfItsOpenNodes) {
    const Problem board = queens(10);
    Problem problem;
    for (std::uint32_t item = 0; item < board.item_count(); ++item) {
        board.is_primary(Item{item}) ? problem.add_primary() : problem.add_secondary();
    }
    std::mt19937_64 random(1);
    for (std::uint32_t option = 0; option < board.option_count(); ++option) {
        problem.add_option(board.uses(Option{option}), static_cast<Cost>(random() % 1000));
    }
    // Under a hook nothing searches on the side.
    Settings settings{.hooks = {.prune = [](const Node&) { return false; }}};
    const BestResult whole = best(problem, {}, settings);
    std::vector<Cost> bounds;
    for (std::uint64_t work = 1; work < whole.statistics.nodes; work += 1 + work / 8) {
        settings.limits.work = work;
        bounds.push_back(best(problem, {}, settings).bound);
    }
    EXPECT_TRUE(std::ranges::is_sorted(bounds));
    EXPECT_GT(bounds.back(), bounds.front());
    EXPECT_LE(bounds.back(), whole.bound);
}

TEST(BestOnItsWay, ShowsCostAndBoundAsProgress) {
    std::stop_source stop;
    Progress seen;
    const auto watch = [&](const Progress& progress) {
        seen = progress;
        if (progress.cost) stop.request_stop();
    };
    const BestResult result = best(affine_lines(4), {}, {.on_progress = watch, .limits = {.stop = stop.get_token()}});
    EXPECT_GE(seen.cost.value(), result.solutions.at(0).cost);
    EXPECT_GE(seen.bound.value(), 27);
    EXPECT_LE(seen.bound.value(), result.bound);
}

TEST(BestOnItsWay, RefusesABadStartOrGap) {
    const Problem problem = loners(1, 2);
    const Goal from_first{.start = Solution{Option{0}}};
    EXPECT_THROW((void)best(problem, {.start = Solution{}}), Error);
    EXPECT_THROW((void)best(problem, from_first, {.forced = {Option{1}}}), Error);
    EXPECT_THROW((void)best(problem, from_first, {.forbidden = {Option{0}}}), Error);
    EXPECT_THROW((void)best(problem, {.gap = -1}), Error);
    EXPECT_THROW((void)best(problem, {.gap = 0.1}, {.shard = {1, 2}}), Error);
    EXPECT_EQ(best(problem, from_first, {.limits = {.time = Seconds(0)}}).solutions.size(), 1);
}

// Every item would rather have all its options, but may have only those of one colour.
TEST(BestOnItsWay, HasABoundThatHeedsColours) {
    Problem problem;
    for (int part = 0; part < 30; ++part) {
        const Item wanted = problem.add_primary({1, Multiplicity::any});
        const Item shared = problem.add_secondary();
        for (const char* colour : {"red", "blue", "red", "blue"})
            problem.add_option({wanted, {shared, problem.add_colour(colour)}}, -10);
    }
    const BestResult result = best(problem, {}, {.limits = {.work = 2000}});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.bound, -600);
}

}  // namespace
}  // namespace dlx::testing
