#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "dlx/few.hpp"
#include "dlx/verify.hpp"
#include "search/finding.hpp"
#include "support/problems.hpp"
#include "support/scale.hpp"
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
        for (const detail::BuiltInTechnique& kind : detail::built_in_techniques()) {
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

TEST(Schedule, ListsCountsAndSamplesWhatTheSearchAloneCannot) {
    const Problem problem = three_colouring(600, 1900, true, 1);
    constexpr std::size_t wanted = scaled(200);
    for (const unsigned threads : {1, 3}) {
        const Settings settings{.threads = threads, .limits = {.work = 20'000'000}};
        const FewResult found = few(problem, wanted, settings);
        EXPECT_EQ(std::set(found.solutions.begin(), found.solutions.end()).size(), wanted);
        std::set<Solution> pulled;
        for (const auto solution : solutions(problem, settings)) {
            ASSERT_EQ(verify(problem, solution), std::nullopt);
            ASSERT_TRUE(pulled.emplace(solution.begin(), solution.end()).second);
            if (pulled.size() == wanted) break;
        }
        EXPECT_EQ(pulled.size(), wanted);
    }
    EXPECT_EQ(few(problem, 1, {.engine = Engine::links, .limits = {.work = 200'000}}).status, Status::stopped);
}

// Says what it was told to, a turn at a time.
class Scripted final : public Technique {
public:
    explicit Scripted(std::vector<Outcome> script = {}) : script_(std::move(script)) {}
    Outcome advance(Ticks ticks) override {
        work += ticks;
        return said_ < script_.size() ? script_[said_++] : Outcome{};
    }

    Ticks work = 0;

private:
    std::vector<Outcome> script_;
    std::size_t said_ = 0;
};

TEST(Schedule, SharesWorkByQuota) {
    Scripted large, small, late, fading, quitter(std::vector<Outcome>(1, {Outcome::given_up}));
    Schedule schedule({lend(large, {.share = 3}), lend(small), lend(late, {.start = 5000}),
                       lend(fading, {.share = 8, .least_share = 0.25}), lend(quitter)});
    while (schedule.next_due() < 10'000) schedule.give_turn(10, [](Outcome& /*outcome*/) {});
    EXPECT_NEAR(large.work, 30'000, 20);
    EXPECT_NEAR(small.work, 10'000, 20);
    EXPECT_NEAR(late.work, 5000, 20);
    EXPECT_NEAR(fading.work, 2500, 60);
    EXPECT_EQ(quitter.work, 10);
    EXPECT_THROW(Schedule({lend(small, {.share = 0})}), Error);
}

// An option that covers everything, hidden behind pigeons that no plain search gets past.
Problem pigeons_and_a_way_out() {
    Problem problem;
    add_pigeons(problem, 31, 30);
    std::vector<Item> all;
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) all.push_back(Item{item});
    problem.add_option(all, 1000);
    return problem;
}

TEST(Schedule, TakesTheCallersOwnTechniqueInEveryQuestion) {
    const Problem problem = pigeons_and_a_way_out();
    const Solution way_out{static_cast<Option>(problem.option_count() - 1)};
    const auto knowing = [](const std::vector<Outcome>& script) {
        const auto make = [script](std::uint64_t /*seed*/) { return std::make_unique<Scripted>(script); };
        return Settings{.engine = Engine::links, .techniques = {{make}}, .limits = {.work = 3'000'000}};
    };
    Settings settings = knowing({{Outcome::solved, way_out}, {Outcome::solved, way_out}, {Outcome::refuted}});
    EXPECT_EQ(first(problem, settings).solution, way_out);
    EXPECT_THAT(few(problem, 2, settings).solutions, ::testing::ElementsAre(way_out));
    const CountResult counted = count(problem, settings);
    EXPECT_EQ(counted.status, Status::solved);
    EXPECT_EQ(counted.count, 1);
    EXPECT_EQ(best(problem, {}, settings).bound, 1000);
    settings.forbidden = way_out;
    EXPECT_EQ(first(problem, settings).status, Status::no_solution);
    EXPECT_THROW((void)first(problem, knowing({{Outcome::solved, {Option{0}}}})), Error);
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
