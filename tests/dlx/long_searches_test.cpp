#include <gmock/gmock.h>

#include "common/hash.hpp"
#include "dlx/tunings.hpp"
#include "questions/count/counting.hpp"
#include "questions/questions.hpp"
#include "search/shards.hpp"
#include "support/problems.hpp"
#include "support/scale.hpp"

namespace dlx::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Asks again and again, each time from the last checkpoint's text, with another engine and number of threads.
template <class Ask>
CountResult in_instalments(unsigned seed, unsigned most_threads, Ask ask) {
    const auto tunings = all_tunings();
    std::mt19937 random(seed);
    Settings settings;
    std::string text;
    settings.checkpoints.save = [&](const Checkpoint& checkpoint) { text = checkpoint.to_text(); };
    for (std::uint64_t round = 1;; ++round) {
        settings.limits.work = 1 + random() % (round * round);
        settings.threads = 1 + random() % most_threads;
        CountResult result = ask(settings, tunings[random() % tunings.size()]);
        if (result.status != Status::stopped) return result;
        settings.checkpoints.resume = Checkpoint::from_text(text);
    }
}

void expect_resumes_to_lose_nothing(unsigned seeds, unsigned most_threads) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed, 20);
        const std::vector<Solution> expected = BruteForce::solve(problem);
        std::vector<Solution> visited;
        const auto visit = [&](auto... how) { return detail::for_each(problem, collect(visited), how...); };
        ASSERT_EQ(in_instalments(seed, most_threads, visit).count, expected.size());
        std::ranges::sort(visited);
        ASSERT_EQ(visited, expected);
        const auto count = [&](auto... how) { return detail::count(problem, how...); };
        ASSERT_EQ(in_instalments(seed, most_threads, count).count, expected.size());
    }
}

Checkpoint stopped_count(const Problem& problem) {
    std::optional<Checkpoint> saved;
    (void)count(problem, {.checkpoints = {.save = [&](const Checkpoint& c) { saved = c; }}, .limits = {.work = 9}});
    return saved.value();
}

TEST(Checkpoints, LoseAndRepeatNothing) { expect_resumes_to_lose_nothing(scaled(300), 1); }

TEST(Checkpoints, LoseAndRepeatNothingOnThreads) { expect_resumes_to_lose_nothing(40, 4); }

TEST(Checkpoints, TakenWhileThreadsRunMatchWhatWasVisited) {
    const Problem problem = queens(8);
    std::vector<Solution> visited;
    std::vector<std::pair<Checkpoint, std::size_t>> saves;
    Settings settings{.threads = 3};
    settings.checkpoints.interval = Seconds(0);
    settings.checkpoints.save = [&](const Checkpoint& checkpoint) { saves.emplace_back(checkpoint, visited.size()); };
    ASSERT_EQ(detail::for_each(problem, collect(visited), settings, {.eager = true}).count, 92);
    ASSERT_GT(saves.size(), 10U);
    for (std::size_t at = 0; at < saves.size(); at += saves.size() / 10) {
        std::vector<Solution> again = visited;
        again.resize(saves[at].second);
        EXPECT_EQ(for_each(problem, collect(again), {.checkpoints = {.resume = saves[at].first}}).count, 92);
        EXPECT_THAT(again, ::testing::UnorderedElementsAreArray(visited));
    }
}

TEST(Checkpoints, BelongToOneSearch) {
    const Settings settings{.checkpoints = {.resume = stopped_count(queens(8))}};
    const auto refusal = [](const char* cause) { return ThrowsMessage<Error>(HasSubstr(cause)); };
    EXPECT_EQ(count(queens(8), settings).count, 92);
    EXPECT_THAT([&] { (void)count(queens(9), settings); }, refusal("another problem"));
    EXPECT_THAT(
        [&] {
            for_each(
                queens(8), [](auto) { return Next::more; }, settings);
        },
        refusal("another question"));
    EXPECT_THAT([&] { (void)first(queens(8), settings); }, refusal("no checkpoints"));
    Settings other = settings;
    other.forbidden = {Option{1}};
    EXPECT_THAT([&] { (void)count(queens(8), other); }, refusal("forbidden"));
    other = settings;
    other.shard = {1, 2};
    EXPECT_THAT([&] { (void)count(queens(8), other); }, refusal("shard 1/1"));
}

TEST(Checkpoints, AreRefusedWithAnyByteChangedOrMissing) {
    const std::string text = stopped_count(queens(8)).to_text("two\nlines ");
    EXPECT_EQ(Checkpoint::from_text(text).note(), "two\nlines ");
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::string changed = text;
        changed[at] ^= 1;
        EXPECT_THROW(Checkpoint::from_text(changed), Error) << at;
        EXPECT_THROW(Checkpoint::from_text(text.substr(0, at)), Error) << at;
    }
}

TEST(Shards, AreDisjointAndComplete) {
    const auto tunings = all_tunings();
    for (unsigned seed = 0; seed < scaled(100); ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = seed == 1 ? queens(7) : random_problem(seed, seed < 5 ? 16 : 26);
        const std::uint32_t shards = seed < 5 ? 1000 >> seed : 1 + seed % 7;
        std::vector<Solution> visited;
        Count counted;
        for (std::uint32_t shard = 1; shard <= shards; ++shard) {
            const Settings settings{.shard = {shard, shards}};
            const Count share = detail::for_each(problem, collect(visited), settings, tunings[shard % 4]).count;
            ASSERT_EQ(detail::count(problem, settings, tunings[seed % tunings.size()]).count, share);
            counted += share;
        }
        std::vector<Solution> expected;
        ASSERT_EQ(for_each(problem, collect(expected), {.engine = Engine::links}).count, counted);
        std::ranges::sort(visited);
        std::ranges::sort(expected);
        ASSERT_EQ(visited, expected);
    }
    for (const Shard shard : {Shard{0, 2}, Shard{3, 2}, Shard{1, Shard::max_count + 1}}) {
        EXPECT_THROW((void)count(queens(4), {.shard = shard}), Error);
    }
}

std::uint64_t hash_of_tasks(Shard shard) {
    Hash hash;
    for (const Problem& problem : {queens(10), dominoes(6, 8), dominoes(3, 2000), partitions(7)}) {
        const detail::Root root = detail::make_root(problem, {}, {});
        const auto tasks = detail::tasks_of_shard(root, shard, [] { return false; });
        for (const detail::Task& task : tasks.value()) {
            for (const detail::Step step : task.steps) hash.add(index(step.option()));
        }
    }
    return hash.value();
}

// If this fails, shards of different releases no longer fit together, and the split needs a new version.
TEST(Shards, AreCutAsTheirVersionPromises) {
    EXPECT_EQ(Shard().version(), 1);
    EXPECT_EQ(hash_of_tasks({2, 5}), 13827408070168114669U);
    EXPECT_EQ(hash_of_tasks({77, 1000, 2}), 18410597637479489627U);
}

TEST(Shards, OfVersionTwoAreCompleteAndEven) {
    const Problem problem = queens(11);
    Count total;
    std::uint64_t nodes = 0, most_nodes = 0;
    constexpr std::uint32_t shards = 67;
    for (std::uint32_t shard = 1; shard <= shards; ++shard) {
        const CountResult part = count(problem, {.engine = Engine::links, .shard = {shard, shards, 2}});
        total += part.count;
        nodes += part.statistics.nodes;
        most_nodes = std::max(most_nodes, part.statistics.nodes);
    }
    EXPECT_EQ(total, 2680);
    EXPECT_LT(most_nodes, 2 * nodes / shards);
    EXPECT_THROW((void)count(problem, {.shard = {1, 2, 3}}), Error);
}

TEST(Shards, ResumeRightlyWhenStoppedWhileBeingCut) {
    for (const int split : {1, 2}) {
        std::string text;
        Settings settings{.shard = {2, 3, split}};
        const Count expected = count(queens(10), settings).count;
        settings.checkpoints.save = [&](const Checkpoint& checkpoint) { text = checkpoint.to_text(); };
        settings.limits.time = Seconds(0);
        ASSERT_EQ(count(queens(10), settings).status, Status::stopped);
        EXPECT_THAT(text, HasSubstr("uncut"));
        settings.limits = {};
        settings.checkpoints.resume = Checkpoint::from_text(text);
        EXPECT_EQ(count(queens(10), settings).count, expected);
        settings.shard.split = 3 - split;
        EXPECT_THAT([&] { (void)count(queens(10), settings); }, ThrowsMessage<Error>(HasSubstr("of the split")));
    }
}

// Simplification makes `m` exact, while tasks that were cut without it still drop options of `m`.
TEST(Shards, AndResumesKeepTheCountWhereSimplifyingEndsAMultiplicity) {
    Problem problem = loners(8, 2);
    const Item m = problem.add_primary({2, 2});
    const Item p = problem.add_primary(), q = problem.add_primary(), r = problem.add_primary();
    for (int copy = 0; copy < 3; ++copy) problem.add_option({m});
    problem.add_option({m, p});
    for (int copy = 0; copy < 3; ++copy) problem.add_option({p, q});
    for (int copy = 0; copy < 4; ++copy) problem.add_option({q, r});

    Count total;
    for (std::uint32_t shard = 1; shard <= 3; ++shard) total += count(problem, {.shard = {shard, 3}}).count;
    EXPECT_EQ(total, 3072);
    std::optional<Checkpoint> saved;
    const Checkpoints saving{.save = [&](const Checkpoint& checkpoint) { saved = checkpoint; }};
    (void)count(problem, {.engine = Engine::links, .checkpoints = saving, .limits = {.work = 9}});
    EXPECT_EQ(count(problem, {.checkpoints = {.resume = saved.value()}}).count, 3072);
}

TEST(Progress, RisesTowardsOneOnThreads) {
    std::stop_source source;
    std::vector<Progress> reports;
    Settings settings{.threads = 2, .limits = {.stop = source.get_token()}};
    settings.on_progress = [&](const Progress& progress) {
        reports.push_back(progress);
        if (reports.size() == 2) source.request_stop();
    };
    const CountResult result = count(queens(19), settings);
    ASSERT_EQ(reports.size(), 2U);
    EXPECT_GT(reports[0].fraction, 0);
    EXPECT_GE(reports[1].fraction, reports[0].fraction);
    EXPECT_LT(reports[1].fraction, 0.5);
    EXPECT_GE(reports[1].nodes, reports[0].nodes);
    EXPECT_GE(result.count, reports[1].solutions);
}

TEST(Estimate, ComesCloseOnATenthOfTheWork) {
    for (const Problem& problem : {queens(11), dominoes(6, 8)}) {
        const CountResult truth = for_each(problem, [](std::span<const Option>) { return Next::more; });
        const Estimate guess = estimate(problem, {.limits = {.work = truth.statistics.nodes / 10}});
        EXPECT_GT(guess.probes, 1U);
        EXPECT_NEAR(guess.nodes.expected / truth.statistics.nodes, 1, 0.3);
        EXPECT_NEAR(guess.solutions.expected / truth.count.to_double(), 1, 0.4);
        EXPECT_LT(guess.nodes.low, guess.nodes.expected);
        EXPECT_GT(guess.seconds.high, guess.seconds.expected);
    }
}

TEST(Estimate, IsExactWhenTheSearchIsShortAndSurvivesAVastOne) {
    const Estimate exact = estimate(queens(6), {.limits = {.work = 100'000}});
    EXPECT_EQ(exact.solutions.low, 4);
    EXPECT_EQ(exact.solutions.high, 4);
    EXPECT_DOUBLE_EQ(estimate(loners(60, 2), {.limits = {.work = 1}}).solutions.expected, 0x1p60);
    EXPECT_GT(estimate(loners(2000, 2), {.limits = {.work = 20'000}}).nodes.expected, 1e300);
}

TEST(Links, AreWholeAfterEveryStep) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        const Problem problem = random_problem(seed, 30);
        const detail::Root root = detail::make_root(problem, {}, {Engine::links});
        detail::Search<detail::Counting> search(root, root, nullptr);
        search.begin({});
        for (bool done = false; !done && search.nodes() < 200;) {
            done = search.advance(1, detail::never_interrupted);
            ASSERT_TRUE(search.tree().state().links().consistent()) << seed;
        }
    }
}

}  // namespace
}  // namespace dlx::testing
