// Designs whose groups, counts and classes are in the literature.

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "dlx/formats.hpp"
#include "dlx/symmetry.hpp"
#include "questions/questions.hpp"
#include "support/problems.hpp"
#include "symmetry/labelling.hpp"

namespace dlx::testing {
namespace {

using Tuples = std::vector<std::vector<unsigned>>;

// An option for each tuple, holding an item for each two of its points, all in an order that says nothing.
Problem pairs_once(Tuples tuples) {
    std::shuffle(tuples.begin(), tuples.end(), std::mt19937(1));
    Problem problem;
    std::map<std::pair<unsigned, unsigned>, Item> items;
    for (const std::vector<unsigned>& tuple : tuples) {
        std::vector<Item> held;
        for (const unsigned one : tuple) {
            for (const unsigned other : tuple) {
                if (one >= other) continue;
                if (!items.contains({one, other})) items[{one, other}] = problem.add_primary();
                held.push_back(items[{one, other}]);
            }
        }
        problem.add_option(held);
    }
    return problem;
}

Problem triple_systems(unsigned points) {
    Tuples triples;
    for (unsigned a = 0; a < points; ++a) {
        for (unsigned b = 0; b < a; ++b) {
            for (unsigned c = 0; c < b; ++c) triples.push_back({a, b, c});
        }
    }
    return pairs_once(triples);
}

// So many orthogonal Latin squares.
Problem latin_squares(unsigned side, unsigned squares = 1) {
    Tuples tuples(1);
    for (unsigned part = 0; part < squares + 2; ++part) {
        for (const std::vector<unsigned>& shorter : std::exchange(tuples, {})) {
            for (unsigned value = 0; value < side; ++value) tuples.emplace_back(shorter).push_back(part * side + value);
        }
    }
    return pairs_once(tuples);
}

TEST(Designs, HaveTheKnownGroups) {
    EXPECT_EQ(symmetry_group(triple_systems(9)).order, 362'880);
    EXPECT_EQ(symmetry_group(latin_squares(5)).order, 6 * 120 * 120 * 120);
    EXPECT_EQ(symmetry_group(queens(7)).order, 8);
    EXPECT_EQ(symmetry_group(queens(7), {.forced = {Option{0}}}).order, 2);
    EXPECT_EQ(symmetry_group(dominoes(4, 6)).order, 4);
    EXPECT_EQ(symmetry_group(loners(3, 2)).order, 48);
    EXPECT_EQ(symmetry_group(Problem()).order, 1);
}

TEST(Designs, AreCountedWithoutBeingVisited) {
    for (const unsigned threads : {1, 3}) {
        const Settings settings{.threads = threads, .limits = {.work = 300'000}};
        EXPECT_EQ(count(triple_systems(13), settings).count, 1'197'504'000);
        EXPECT_EQ(count(latin_squares(6), settings).count, 812'851'200);
    }
}

TEST(Designs, CountTheirFormsTowardALimitOnWork) {
    // The branches alone are fewer than this.
    constexpr std::uint64_t work = 150;
    const CountResult result = count(latin_squares(5), {.threads = 1, .limits = {.work = work}});
    EXPECT_EQ(result.status, Status::stopped);
    EXPECT_EQ(result.statistics.nodes, work);
}

TEST(Labelling, TellsWhenTwinsFillItsMemory) {
    detail::Graph graph;
    for (int twins = 0; twins < 10'000; ++twins) graph.add_vertex({detail::VertexKind::option});
    graph.finish();
    detail::Labelling labelling;
    labelling.start(graph, detail::Labelling::Wanted::group);
    EXPECT_FALSE(labelling.is_bulky());
    labelling.advance(6'000'000);
    EXPECT_TRUE(labelling.is_bulky());
}

TEST(Designs, KeepTheirCountAcrossResumesAndShards) {
    const Problem problem = latin_squares(5);
    Count total;
    for (std::uint32_t shard = 0; shard <= 2; ++shard) {
        Settings settings{.shard = shard == 0 ? Shard{} : Shard{shard, 2}};
        std::string text;
        settings.checkpoints.save = [&](const Checkpoint& checkpoint) { text = checkpoint.to_text(); };
        for (std::uint64_t work = 3;; work *= 2) {
            settings.limits.work = work;
            settings.engine = work % 5 == 4 ? Engine::links : Engine::automatic;
            const CountResult result = count(problem, settings);
            if (result.status != Status::stopped) {
                total += result.count;
                break;
            }
            settings.checkpoints.resume = Checkpoint::from_text(text);
        }
    }
    EXPECT_EQ(total, 2 * 161'280);
}

TEST(Designs, FallIntoTheKnownClasses) {
    std::vector<Count> symmetries;
    for_each_distinct(triple_systems(13),
                      [&](auto, const Count& own) { return symmetries.push_back(own), Next::more; });
    EXPECT_THAT(symmetries, ::testing::UnorderedElementsAre(6, 39));
    EXPECT_EQ(count_distinct(latin_squares(6)).count, 12);
    EXPECT_EQ(count_distinct(queens(8)).count, 12);
    EXPECT_EQ(count_distinct(partitions(8)).count, 22);
    EXPECT_EQ(count_distinct(queens(8), std::vector<Symmetry>()).count, 92);
}

TEST(Designs, AreSampledUniformly) {
    std::map<Solution, unsigned> draws;
    unsigned left = 30 * 40;
    const auto visit = [&](std::span<const Option> solution) {
        ++draws[{solution.begin(), solution.end()}];
        return --left > 0 ? Next::more : Next::stop;
    };
    detail::sample(triple_systems(7), visit, {}, {.eager = true});
    EXPECT_EQ(draws.size(), 30);
    for (const auto& [solution, times] : draws) EXPECT_NEAR(times, 40, 25);
}

TEST(Symmetries, AreReadAsUsersTypeThem) {
    const Problem problem = read_problem("a b (c) (d) | x\na (c) x:on\nb (d) x:off\n").problem;
    for (const char* text : {"(a , b) ((c) (d)) (:on :off)", "| both\r\n\r\n(a,b)( (c) (d) )(:on, :off)  \r\n"}) {
        EXPECT_THAT(read_symmetries(problem, text).at(0).options, ::testing::ElementsAre(Option{1}, Option{0})) << text;
    }
    for (const char* text : {"a b", "(a b", "(a e)", "(a b) (a (c))", "(a :on)", "(a x)", "(a b)", "(@1 @2)"}) {
        try {
            (void)read_symmetries(problem, std::string("()\n") + text);
            ADD_FAILURE() << text;
        } catch (const ParseError& error) {
            EXPECT_EQ(error.line(), 2);
        }
    }
}

TEST(Symmetries, MustKeepCostsAndRestrictionsToMakeSolutionsAlike) {
    const std::vector<Symmetry> swap{{.items = {Item{1}, Item{0}}}};
    const Problem even = read_problem("a b\na\nb\n").problem, odd = read_problem("a b\na |1\nb |2\n").problem;
    EXPECT_EQ(count_distinct(even, swap).order, 2);
    EXPECT_THROW((void)count_distinct(odd, swap), Error);
    EXPECT_THROW((void)count_distinct(even, swap, {.forced = {Option{0}}}), Error);
    EXPECT_THROW((void)count_distinct(even, std::vector<Symmetry>{{.items = {Item{1}}}}), Error);
    EXPECT_EQ(best(invariant_problem(odd, swap).problem).bound, 3);
}

}  // namespace
}  // namespace dlx::testing
