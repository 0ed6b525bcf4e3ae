// Every question, on every engine, split in every way, against a count by dynamic programming.
// DLX_SEEDS="FIRST COUNT" runs other seeds.

#include "support/structured.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <set>
#include <sstream>

#include "dlx/tunings.hpp"
#include "dlx/verify.hpp"
#include "questions/questions.hpp"
#include "support/problems.hpp"
#include "techniques/portfolio.hpp"

namespace dlx::testing {
namespace {

// One problem, whose questions are each put in a way drawn at random.
class Trial {
public:
    Trial(std::uint64_t seed, unsigned most_threads)
        : structured_(StructuredBuilder::build(seed)),
          expected_(SweepOracle::solve(structured_)),
          random_(seed),
          most_threads_(most_threads) {}

    [[nodiscard]] bool is_solvable() const { return expected_.count > 0; }
    [[nodiscard]] bool is_listable() const { return expected_.count <= 3000; }
    // From now on every question has this technique at work beside it all the time.
    void force(std::size_t technique) { forced_ = detail::Tuning{.eager = true, .only_technique = technique}; }
    // The questions that were put, and those of them that took too long to answer.
    unsigned asked = 0;
    unsigned skipped = 0;

    void check_count() {
        Count total;
        const auto ask = [&](auto... how) { return detail::count(problem(), how...); };
        if (!in_shards(ask, [&](const CountResult& shard) { total += shard.count; })) return;
        EXPECT_EQ(total, expected_.count);
    }

    void check_for_each() {
        std::vector<Solution> visited;
        Count total;
        const auto ask = [&](auto... how) { return detail::for_each(problem(), collect(visited), how...); };
        if (!in_shards(ask, [&](const CountResult& shard) { total += shard.count; })) return;
        EXPECT_EQ(total, expected_.count);
        EXPECT_EQ(Count(visited.size()), expected_.count);
        expect_distinct_solutions(visited);
    }

    void check_pulling() {
        std::vector<Solution> pulled;
        Shard shard{1, 1 + static_cast<std::uint32_t>(random_() % 3)};
        for (++asked; shard.index <= shard.count; ++shard.index) {
            const auto engine = static_cast<Engine>(random_() % 3);
            const auto threads = static_cast<unsigned>(1 + random_() % most_threads_);
            Solutions lazy = solutions(
                problem(), {.engine = engine, .threads = threads, .shard = shard, .limits = {.work = most_work}});
            for (const auto solution : lazy) pulled.emplace_back(solution.begin(), solution.end());
            if (lazy.result().status == Status::stopped) return void(++skipped);
        }
        EXPECT_EQ(Count(pulled.size()), expected_.count);
        expect_distinct_solutions(pulled);
    }

    void check_best() {
        std::vector<Cost> costs;
        std::vector<Solution> solutions;
        const Goal goal{.top = 1 + random_() % SweepOracle::top};
        const auto ask = [&](auto... how) { return detail::best(problem(), goal, how...); };
        const auto gather = [&](const BestResult& shard) {
            for (const auto& [cost, options] : shard.solutions) {
                Cost sum = 0;
                for (const Option option : options) sum += problem().cost(option);
                EXPECT_EQ(cost, sum);
                costs.push_back(cost);
                solutions.push_back(options);
            }
        };
        if (!in_shards(ask, gather)) return;
        expect_distinct_solutions(solutions);
        std::ranges::sort(costs);
        costs.resize(std::min(costs.size(), goal.top));
        EXPECT_THAT(costs, ::testing::ElementsAreArray(expected_.least_costs.data(),
                                                       std::min(expected_.least_costs.size(), goal.top)));
    }

    void check_first() {
        std::vector<Solution> found;
        const auto ask = [&](auto... how) { return detail::first(problem(), how...); };
        const auto gather = [&](const FirstResult& shard) {
            if (shard.status == Status::solved) found.push_back(shard.solution);
        };
        if (!in_shards(ask, gather, false)) return;
        EXPECT_EQ(!found.empty(), is_solvable());
        expect_distinct_solutions(found);
    }

    void check_sample() {
        unsigned draws = 0;
        const auto visit = [&](std::span<const Option> solution) {
            EXPECT_EQ(verify(problem(), solution), std::nullopt);
            return ++draws < 3 ? Next::more : Next::stop;
        };
        const auto ask = [&](auto... how) { return detail::sample(problem(), visit, how...); };
        if (const auto result = in_instalments(ask, {}, false)) {
            EXPECT_EQ(result->count, is_solvable() ? 3 : 0);
        }
    }

private:
    static constexpr std::uint64_t most_work = 10'000;

    [[nodiscard]] const Problem& problem() const { return structured_.problem; }

    void expect_distinct_solutions(const std::vector<Solution>& solutions) const {
        EXPECT_EQ(std::set(solutions.begin(), solutions.end()).size(), solutions.size());
        for (const Solution& solution : solutions) ASSERT_EQ(verify(problem(), solution), std::nullopt);
    }

    template <class Ask, class Gather>
    bool in_shards(Ask ask, Gather gather, bool resumable = true) {
        Shard shard{1, random_() % 2 == 0 ? 1 : 2 + static_cast<std::uint32_t>(random_() % 4)};
        shard.split = 1 + static_cast<int>(random_() % 2);
        for (; shard.index <= shard.count; ++shard.index) {
            const auto result = in_instalments(ask, shard, resumable);
            if (!result) return false;
            gather(*result);
        }
        return true;
    }

    // A few short runs, each resumed from the last one's text on another engine and threads, and then a long one.
    template <class Ask>
    auto in_instalments(Ask ask, Shard shard, bool resumable)
        -> std::optional<decltype(ask(Settings{}, detail::Tuning{}))> {
        static const auto tunings = all_tunings();
        Settings settings{.seed = random_() % 3, .shard = shard};
        std::string text;
        if (resumable) settings.checkpoints.save = [&](const Checkpoint& checkpoint) { text = checkpoint.to_text(); };
        asked += shard.index == 1 ? 1 : 0;
        for (std::uint64_t stops = resumable ? random_() % 4 : 0;; --stops) {
            settings.threads = 1 + random_() % most_threads_;
            settings.limits.work = stops > 0 ? 1 + random_() % (2U << random_() % 7) : most_work;
            detail::Tuning tuning = tunings[random_() % tunings.size()];
            // Only remembering gets through more solutions than can be listed.
            if (random_() % 3 == 0 || (stops == 0 && !is_listable())) tuning.engine = Engine::automatic;
            auto result = ask(settings, forced_.value_or(tuning));
            if (result.status != Status::stopped) return result;
            if (stops == 0) break;
            settings.checkpoints.resume = Checkpoint::from_text(text);
        }
        ++skipped;
        return std::nullopt;
    }

    Structured structured_;
    SweepOracle::Answer expected_;
    std::mt19937_64 random_;
    unsigned most_threads_;
    std::optional<detail::Tuning> forced_;
};

void run_trials(std::uint64_t first_seed, unsigned seeds, unsigned most_threads) {
    if (const char* const wanted = std::getenv("DLX_SEEDS")) std::istringstream(wanted) >> first_seed >> seeds;
    unsigned asked = 0, skipped = 0, solvable = 0, listable = 0;
    for (std::uint64_t seed = first_seed; seed < first_seed + seeds && !::testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Trial trial(seed, most_threads);
        for (int ways = 0; ways < 4; ++ways) trial.check_count();
        if (trial.is_listable()) trial.check_for_each();
        if (trial.is_listable()) trial.check_pulling();
        trial.check_best();
        trial.check_first();
        trial.check_sample();
        trial.force(seed % detail::built_in_techniques().size());
        trial.check_count();
        if (trial.is_listable()) trial.check_for_each();
        asked += trial.asked;
        skipped += trial.skipped;
        solvable += trial.is_solvable() ? 1 : 0;
        listable += trial.is_listable() ? 1 : 0;
    }
    std::cout << asked << " asked, " << skipped << " skipped, " << solvable << " solvable, " << listable << " listed\n";
    EXPECT_LT(skipped, asked / 5);
    EXPECT_GT(solvable, seeds / 2);
    EXPECT_LT(solvable, seeds);
    EXPECT_GT(listable, seeds / 5);
}

TEST(StructuredProblems, AgreeWithDynamicProgramming) { run_trials(0, 40, 1); }

TEST(StructuredProblems, AgreeWithDynamicProgrammingOnThreads) { run_trials(1000, 20, 4); }

TEST(StructuredProblems, HaveAnOracleThatAgreesWithBruteForce) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        Structured small{random_problem(seed), {}};
        for (std::uint32_t number = 0; number < small.problem.option_count(); ++number) {
            const auto uses = small.problem.uses(Option{number});
            if (std::ranges::none_of(uses, [&](Use use) { return small.problem.is_primary(use.item); })) continue;
            small.sweep.push_back(Option{number});
        }
        EXPECT_EQ(SweepOracle::solve(small).count, BruteForce::solve(small.problem).size()) << seed;
    }
}

}  // namespace
}  // namespace dlx::testing
