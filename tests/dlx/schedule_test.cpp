#include <gmock/gmock.h>

#include <map>
#include <random>

#include "dlx/verify.hpp"
#include "search/finding.hpp"
#include "support/problems.hpp"
#include "support/structured.hpp"
#include "techniques/portfolio.hpp"

namespace dlx::testing {
namespace {

// Each of the pigeons needs a hole of its own.
void add_pigeons(Problem& problem, unsigned pigeons, unsigned holes) {
    std::vector<Item> places(holes);
    for (Item& place : places) place = problem.add_secondary();
    for (unsigned left = pigeons; left > 0; --left) {
        const Item pigeon = problem.add_primary();
        for (const Item place : places) problem.add_option({pigeon, place}, static_cast<Cost>(index(place) * left % 7));
    }
}

// A random graph in three colours. If `planted`, no edge joins two vertices that are equal modulo 3.
Problem three_colouring(unsigned vertices, unsigned edges, bool planted, unsigned seed) {
    std::mt19937 random(seed);
    Problem problem;
    std::vector<std::vector<Use>> options(std::size_t{3} * vertices);
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        std::fill_n(&options[3 * vertex], 3, std::vector<Use>{problem.add_primary()});
    }
    while (edges > 0) {
        const std::size_t one = random() % vertices, other = random() % vertices;
        if (one == other || (planted && one % 3 == other % 3)) continue;
        for (std::size_t colour = 0; colour < 3; ++colour) {
            const Item clash = problem.add_secondary();
            for (const std::size_t end : {one, other}) options[3 * end + colour].emplace_back(clash);
        }
        --edges;
    }
    for (const std::vector<Use>& uses : options) problem.add_option(uses);
    return problem;
}

TEST(Techniques, EachAloneAgreesWithDynamicProgramming) {
    constexpr unsigned seeds = 60;
    std::map<std::string, unsigned> solved, refuted;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const Structured structured = StructuredBuilder::build(seed);
        const bool is_solvable = SweepOracle::solve(structured).count > 0;
        for (const detail::TechniqueKind& kind : detail::technique_kinds()) {
            SCOPED_TRACE(std::string(kind.name) + ", seed " + std::to_string(seed));
            const auto technique = kind.make(structured.problem, seed, {});
            Outcome outcome;
            for (int turn = 0; turn < 30 && outcome.kind == Outcome::not_yet; ++turn)
                outcome = technique->advance(100'000);
            if (outcome.kind == Outcome::solved) {
                EXPECT_EQ(verify(structured.problem, outcome.solution), std::nullopt);
                ++solved[kind.name];
            } else if (outcome.kind == Outcome::refuted) {
                EXPECT_FALSE(is_solvable);
                ++refuted[kind.name];
            }
        }
    }
    for (const std::string complete : {"clause learning", "random restarts", "weighted restarts"}) {
        EXPECT_GT(solved[complete] + refuted[complete], seeds * 3 / 4) << complete;
        EXPECT_GT(refuted[complete], 0) << complete;
    }
    EXPECT_GT(solved["local search"], seeds / 3);
    EXPECT_GT(refuted["counting arguments"], 0);
}

TEST(Schedule, GivesEveryQuestionAQuickZeroOnAnyThreads) {
    Problem problem;
    add_pigeons(problem, 31, 30);
    const auto never = [](auto /*solution*/) { ADD_FAILURE(); };
    for (const unsigned threads : {1, 3}) {
        const Settings settings{.threads = threads, .limits = {.work = 20'000'000}};
        EXPECT_EQ(first(problem, settings).status, Status::no_solution);
        EXPECT_EQ(count(problem, settings).status, Status::no_solution);
        EXPECT_EQ(for_each(problem, never, settings).status, Status::no_solution);
        EXPECT_EQ(sample(problem, never, settings).status, Status::no_solution);
        EXPECT_EQ(best(problem, {}, settings).status, Status::no_solution);
    }
}

TEST(Schedule, SolvesWhatTheSearchAloneCannotAndRepeatsItself) {
    const Problem problem = three_colouring(600, 1900, true, 1);
    Settings settings{.seed = 5, .forced = {Option{0}}, .forbidden = {Option{5}}, .limits = {.work = 2'000'000}};
    const FirstResult found = first(problem, settings);
    ASSERT_EQ(found.status, Status::solved);
    EXPECT_EQ(verify(problem, found.solution), std::nullopt);
    EXPECT_THAT(found.solution,
                ::testing::AllOf(::testing::Contains(Option{0}), ::testing::Not(::testing::Contains(Option{5}))));

    const FirstResult again = first(problem, settings);
    EXPECT_EQ(again.solution, found.solution);
    EXPECT_EQ(again.statistics.nodes, found.statistics.nodes);
    settings.limits.work = found.statistics.nodes / 2;
    EXPECT_EQ(first(problem, settings).statistics.nodes, settings.limits.work);

    settings.limits.work = found.statistics.nodes;
    settings.engine = Engine::links;
    EXPECT_EQ(first(problem, settings).status, Status::stopped);
}

// The same problem with only primary items: an option of its own covers each that was secondary.
Problem with_slack_options(const Problem& problem) {
    Problem plain;
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        const Item copy = plain.add_primary();
        if (!problem.is_primary(Item{item})) plain.add_option({copy});
    }
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        plain.add_option(problem.uses(Option{option}));
    }
    return plain;
}

TEST(Weights, ComeIntoUseOnlyWhereTheSearchThrashes) {
    const auto are_used_on = [](const Problem& problem) {
        const detail::Root root = detail::make_root(problem, {}, {});
        detail::Search<detail::Finding> search(root, [](const Solution& /*solution*/) {});
        search.begin({});
        detail::advance_until(search, 1000, [&] { return search.nodes() > 60'000; });
        return search.tree().chooser().weights().in_use();
    };
    EXPECT_TRUE(are_used_on(three_colouring(400, 940, false, 1)));
    EXPECT_FALSE(are_used_on(queens(12)));
    EXPECT_FALSE(are_used_on(with_slack_options(three_colouring(400, 940, false, 1))));
}

}  // namespace
}  // namespace dlx::testing
