#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <stop_token>

#include "dlx/formats.hpp"
#include "dlx/optimise/barred.hpp"
#include "dlx/tunings.hpp"
#include "dlx/verify.hpp"
#include "questions/best/frontier_dp.hpp"
#include "questions/questions.hpp"
#include "search/job.hpp"
#include "support/files.hpp"
#include "support/problems.hpp"

namespace dlx::testing {
namespace {

const detail::Tuning lp_at_every_node{.eager = true};

Cost cost_of(const Problem& problem, std::span<const Option> options) {
    Cost total = 0;
    for (const Option option : options) total += problem.cost(option);
    return total;
}

/// The same items and options with other costs. Its colours must be those of `random_problem`.
Problem with_costs(const Problem& problem, const std::function<Cost(Option)>& cost) {
    Problem costed;
    for (std::uint32_t number = 0; number < problem.item_count(); ++number) {
        const Item item{number};
        problem.is_primary(item) ? costed.add_primary({}, problem.multiplicity(item)) : costed.add_secondary();
    }
    costed.add_colour("red");
    costed.add_colour("blue");
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        costed.add_option(problem.uses(Option{option}), cost(Option{option}));
    }
    return costed;
}

Problem with_random_costs(const Problem& problem, unsigned seed, Cost range = 1000) {
    std::mt19937_64 random(seed);
    return with_costs(problem, [&](Option) { return static_cast<Cost>(random() % range) - range / 4; });
}

/// Costs of the kinds that strain a bound: many ties, a common divisor, and differences that a `double` cannot see.
Problem with_awkward_costs(const Problem& problem, unsigned seed) {
    const Cost huge = max_total_cost / static_cast<Cost>(problem.option_count()) - 20;
    return with_costs(problem, [&](Option option) {
        const Cost cost = problem.cost(option);
        const Cost sign = cost % 2 == 0 ? 1 : -1;
        const std::array kinds{cost,        cost / 10,          cost * 6,
                               huge + cost, sign * huge + cost, index(option) % 7 == 0 ? sign * huge : cost};
        return kinds[seed % kinds.size()];
    });
}

std::vector<Cost> best_costs(const Problem& problem, const std::vector<Solution>& solutions, const Goal& goal) {
    const auto better = [&](Cost left, Cost right) { return goal.maximize ? left > right : left < right; };
    std::vector<Cost> costs;
    for (const Solution& solution : solutions) {
        const Cost cost = cost_of(problem, solution);
        if (!goal.better_than || better(cost, *goal.better_than)) costs.push_back(cost);
    }
    std::ranges::sort(costs, better);
    costs.resize(std::min(costs.size(), goal.top));
    return costs;
}

/// `solutions` are all that may be reported, in sorted order.
void expect_best(const BestResult& result, const Problem& problem, const std::vector<Solution>& solutions,
                 const Goal& goal) {
    std::vector<Cost> costs;
    std::set<Solution> distinct;
    for (const CostedSolution& found : result.solutions) {
        ASSERT_TRUE(std::ranges::binary_search(solutions, found.options));
        ASSERT_TRUE(distinct.insert(found.options).second);
        ASSERT_EQ(found.cost, cost_of(problem, found.options));
        costs.push_back(found.cost);
    }
    ASSERT_EQ(costs, best_costs(problem, solutions, goal));
    ASSERT_EQ(result.status, costs.empty() ? Status::no_solution : Status::solved);
    if (!costs.empty()) {
        ASSERT_EQ(result.bound, costs.front());
    }
}

void expect_best_always(const Problem& problem, const std::vector<Solution>& solutions, const Goal& goal,
                        const Settings& settings = {}) {
    for (const detail::Tuning& tuning : all_tunings()) {
        ASSERT_NO_FATAL_FAILURE(expect_best(detail::best(problem, goal, settings, tuning), problem, solutions, goal));
    }
}

Goal some_goal(unsigned seed) { return {.maximize = seed % 5 < 2, .top = seed % 7 < 4 ? 1 : seed % 11 + 2}; }

std::vector<Solution> enumerate(const Problem& problem) {
    std::vector<Solution> solutions;
    for_each(problem, collect(solutions));
    std::ranges::sort(solutions);
    return solutions;
}

TEST(Best, AgreesWithBruteForce) {
    for (unsigned seed = 0; seed < 600; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = with_awkward_costs(random_problem(seed, seed % 13 == 0 ? 24 : 16), seed);
        ASSERT_NO_FATAL_FAILURE(expect_best_always(problem, BruteForce::solve(problem), some_goal(seed)));
    }
}

TEST(Best, AgreesWithEnumerationOnLargerProblems) {
    for (const Problem& shape : {queens(9), dominoes(5, 6), partitions(7), random_problem(4, 40)}) {
        const std::vector<Solution> solutions = enumerate(shape);
        for (unsigned seed = 0; seed < 12; ++seed) {
            SCOPED_TRACE(seed);
            const Problem problem = with_random_costs(shape, seed, seed % 2 == 0 ? 1000 : 5);
            ASSERT_NO_FATAL_FAILURE(expect_best_always(problem, solutions, some_goal(seed), {.seed = seed}));
        }
    }
}

TEST(Best, AgreesWithBruteForceOnThreads) {
    const std::vector<Solution> placements = enumerate(queens(9));
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        const Goal goal = some_goal(seed);
        const Problem small = random_problem(seed, 22);
        ASSERT_NO_FATAL_FAILURE(expect_best_always(small, BruteForce::solve(small), goal, {.threads = 3}));
        const Problem large = with_random_costs(queens(9), seed);
        expect_best(detail::best(large, goal, {.threads = 3}, lp_at_every_node), large, placements, goal);
    }
}

TEST(Best, NeverHoldsAnItemWithBoundsOfZero) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = with_barred_item(random_problem(seed, 20));
        ASSERT_NO_FATAL_FAILURE(expect_best_always(problem, BruteForce::solve(problem), some_goal(seed)));
    }
}

TEST(Best, DynamicProgrammingAgreesWithBruteForce) {
    constexpr unsigned seeds = 400;
    unsigned with_solutions = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = with_awkward_costs(random_problem(seed, 20), seed);
        const Goal goal = some_goal(seed);
        const Settings settings;
        const detail::Job job(problem, settings, {seed % 2 == 0 ? Engine::links : Engine::automatic});
        if (!job.root().viable) continue;
        Budget budget{Limits()};
        auto found = detail::solve_by_frontier(job.root(), {problem, goal.maximize}, goal.top, budget);
        if (!found) continue;
        with_solutions += found->empty() ? 0 : 1;
        const std::vector<Solution> solutions = BruteForce::solve(problem);
        ASSERT_EQ(best_costs(problem, *found, goal), best_costs(problem, solutions, goal));
        for (Solution& solution : *found) {
            std::ranges::sort(solution);
            ASSERT_TRUE(std::ranges::binary_search(solutions, solution));
        }
    }
    EXPECT_GT(2 * with_solutions, seeds);
}

TEST(Best, LooksOnlyForBetterSolutions) {
    for (unsigned seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = with_awkward_costs(random_problem(seed), seed);
        const std::vector<Solution> solutions = BruteForce::solve(problem);
        Goal goal = some_goal(seed);
        const Cost edge = solutions.empty() ? 0 : best_costs(problem, solutions, goal).back();
        for (const Cost limit :
             {edge - 1, edge, edge + 1, std::numeric_limits<Cost>::min(), std::numeric_limits<Cost>::max()}) {
            goal.better_than = limit;
            ASSERT_NO_FATAL_FAILURE(expect_best(best(problem, goal), problem, solutions, goal));
        }
    }
}

TEST(Best, KeepsForcedAndForbiddenOptions) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed);
        const Settings settings{.forced = {Option{seed % 8}}, .forbidden = {Option{seed % 7}}};
        std::vector<Solution> solutions = BruteForce::solve(problem);
        std::erase_if(solutions, [&](const Solution& solution) {
            return std::ranges::count(solution, settings.forced[0]) == 0 ||
                   std::ranges::count(solution, settings.forbidden[0]) > 0;
        });
        ASSERT_NO_FATAL_FAILURE(expect_best_always(problem, solutions, some_goal(seed), settings));
    }
}

TEST(Best, FollowsHooks) {
    const auto too_many = [](std::span<const Option> chosen) { return chosen.size() > 4; };
    for (unsigned seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = with_awkward_costs(random_problem(seed), seed);
        const Goal goal = some_goal(seed);
        Settings settings;
        settings.hooks.prune = [&](const Node& node) { return too_many(node.chosen); };
        settings.hooks.branch = [](const Node& node) { return node.open_items.back(); };
        settings.hooks.bound = [&](const Node& node) {
            Cost bound = cost_of(problem, node.chosen);
            for (const Option option : node.live_options) {
                if ((problem.cost(option) > 0) == goal.maximize) bound += problem.cost(option);
            }
            return bound;
        };
        std::vector<Solution> solutions = BruteForce::solve(problem);
        std::erase_if(solutions, too_many);
        ASSERT_NO_FATAL_FAILURE(expect_best_always(problem, solutions, goal, settings));
    }
}

TEST(Best, PrunesByTheCallersBound) {
    const Problem problem = with_random_costs(queens(12), 1);
    const BestResult plain = best(problem);
    Settings settings;
    settings.hooks.bound = [&](const Node&) { return plain.bound; };
    const BestResult told = best(problem, {.better_than = plain.bound}, settings);
    EXPECT_EQ(told.status, Status::no_solution);
    EXPECT_EQ(told.statistics.nodes, 0U);
    EXPECT_GT(best(problem, {.better_than = plain.bound}).statistics.nodes, 0U);
}

TEST(Best, ShardsHoldTheBestBetweenThem) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = seed % 4 == 0 ? with_random_costs(queens(8), seed) : random_problem(seed, 20);
        const Goal goal = some_goal(seed);
        const std::uint32_t count = 2 + seed % 3;
        for (std::uint32_t share = 1; share <= count; ++share) {
            const Settings settings{.shard = {share, count}};
            std::vector<Solution> solutions;
            for_each(problem, collect(solutions), settings);
            std::ranges::sort(solutions);
            ASSERT_NO_FATAL_FAILURE(expect_best_always(problem, solutions, goal, settings));
        }
    }
}

/// Stops every few nodes and resumes from the text of the checkpoint, each time with other techniques.
BestResult best_in_instalments(const Problem& problem, const Goal& goal, unsigned threads, Cost optimum) {
    const std::vector<detail::Tuning> tunings = all_tunings();
    std::string text;
    Settings settings{.threads = threads, .limits = {.work = 3}};
    settings.checkpoints.save = [&](const Checkpoint& checkpoint) { text = checkpoint.to_text(); };
    for (std::size_t run = 0;; ++run) {
        BestResult result = detail::best(problem, goal, settings, tunings[run % tunings.size()]);
        if (result.status != Status::stopped) return result;
        EXPECT_TRUE(goal.maximize ? result.bound >= optimum : result.bound <= optimum);
        settings.checkpoints.resume = Checkpoint::from_text(text);
    }
}

void expect_resumable(unsigned seeds, unsigned threads) {
    unsigned resumed = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem =
            seed % 8 == 0 ? with_random_costs(queens(8), seed) : with_awkward_costs(random_problem(seed, 22), seed);
        const std::vector<Solution> solutions = enumerate(problem);
        if (solutions.empty()) continue;
        ++resumed;
        const Goal goal = some_goal(seed);
        const Cost optimum = best_costs(problem, solutions, goal).front();
        expect_best(best_in_instalments(problem, goal, threads, optimum), problem, solutions, goal);
    }
    EXPECT_GT(2 * resumed, seeds);
}

TEST(Best, ResumesFromCheckpoints) { expect_resumable(150, 1); }

TEST(Best, ResumesFromCheckpointsOnThreads) { expect_resumable(25, 2); }

TEST(Best, RefusesACheckpointOfAnotherGoal) {
    const Problem problem = with_random_costs(queens(12), 1);
    Settings settings{.limits = {.work = 2}};
    settings.checkpoints.save = [&](const Checkpoint& checkpoint) { settings.checkpoints.resume = checkpoint; };
    ASSERT_EQ(best(problem, {}, settings).status, Status::stopped);
    EXPECT_THROW((void)best(problem, {.maximize = true}, settings), Error);
    EXPECT_THROW((void)best(problem, {.top = 2}, settings), Error);
    EXPECT_THROW((void)best(problem, {.better_than = 5}, settings), Error);
}

TEST(Best, StoppedSearchGivesASolutionAndABound) {
    const Problem problem = with_random_costs(queens(40), 1);
    const BestResult result = best(problem, {}, {.limits = {.work = 1000}});
    ASSERT_EQ(result.status, Status::stopped);
    ASSERT_EQ(result.solutions.size(), 1U);
    EXPECT_EQ(verify(problem, result.solutions[0].options), std::nullopt);
    EXPECT_LT(result.bound, result.solutions[0].cost);
    // Taking the cheapest square of each row is the bound that needs no prices.
    Cost cheapest_by_row = 0;
    for (std::uint32_t row = 0; row < 40; ++row) {
        Cost cheapest = max_total_cost;
        for (std::uint32_t at = 0; at < 40; ++at) cheapest = std::min(cheapest, problem.cost(Option{40 * row + at}));
        cheapest_by_row += cheapest;
    }
    EXPECT_GT(result.bound, cheapest_by_row);
}

TEST(Best, RepeatsExactlyUnderAWorkLimit) {
    const Problem problem = with_random_costs(queens(24), 5);
    const Settings settings{.limits = {.work = 300}};
    const BestResult once = detail::best(problem, {}, settings, lp_at_every_node);
    const BestResult again = detail::best(problem, {}, settings, lp_at_every_node);
    ASSERT_EQ(once.status, Status::stopped);
    EXPECT_EQ(once.solutions.at(0).options, again.solutions.at(0).options);
    EXPECT_EQ(once.statistics.nodes, again.statistics.nodes);
}

TEST(Best, IsNotBlindedByProhibitiveCosts) {
    const Problem usual = with_random_costs(queens(16), 6);
    Settings settings;
    for (std::uint32_t option = 0; option < usual.option_count(); option += 7)
        settings.forbidden.push_back(Option{option});
    const Problem prohibitive = with_costs(
        usual, [&](Option option) { return index(option) % 7 == 0 ? max_total_cost / 100 : usual.cost(option); });
    const BestResult result = best(prohibitive, {}, {.limits = {.work = 200'000}});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.bound, best(usual, {}, settings).bound);
}

TEST(Best, FindsTheKnownCostsOfThePartitioningCorpus) {
    DLX_REQUIRE_SHARED();
    const std::map<std::string, Cost> known{{"sppnw41", 11307}, {"sppnw32", 14877}, {"sppnw34", 10488},
                                            {"sppaa06", 27040}, {"delta", 126},     {"meteor", 60}};
    for (const auto& [name, cost] : known) {
        const Problem problem = read_problem(contents(shared_path("corpora/partitioning/" + name + ".txt"))).problem;
        const BestResult result = best(problem);
        EXPECT_EQ(result.bound, cost) << name;
        EXPECT_EQ(verify(problem, result.solutions.at(0).options), std::nullopt) << name;
    }
}

TEST(Best, HasAValidBoundWhenStoppedAtOnce) {
    const Problem problem = with_random_costs(queens(10), 2);
    std::stop_source source;
    source.request_stop();
    const BestResult result = best(problem, {}, {.limits = {.stop = source.get_token()}});
    EXPECT_EQ(result.status, Status::stopped);
    EXPECT_LE(result.bound, best(problem).bound);
}

TEST(Best, SeesThatEveryCoverCostsTheSame) {
    const Problem shape = partitions(12);
    const Problem problem = with_costs(shape, [&](Option option) { return 7 * std::ssize(shape.uses(option)); });
    const BestResult result = best(problem, {}, {.limits = {.work = 20}});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.bound, 84);
}

TEST(Best, SolvesALongStripWithoutSearchingIt) {
    constexpr std::uint32_t length = 8000;
    const Problem problem = with_random_costs(dominoes(2, length), 3);
    // The top row's options alternate between across and down, and the bottom row's follow.
    const auto across = [&](std::uint32_t at) {
        return problem.cost(Option{2 * at}) + problem.cost(Option{2 * length - 1 + at});
    };
    const auto down = [&](std::uint32_t at) { return problem.cost(Option{std::min(2 * at + 1, 2 * length - 2)}); };
    std::vector<Cost> cheapest{0, down(0)};
    for (std::uint32_t at = 1; at < length; ++at) {
        cheapest.push_back(std::min(cheapest[at] + down(at), cheapest[at - 1] + across(at - 1)));
    }
    const BestResult result = best(problem, {}, {.limits = {.work = 1}});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.bound, cheapest.back());
}

/// Each item alone and with the next, in options of 2 × place and 2 × place + 1. The items are numbered at random.
Problem chain(std::uint32_t length, Cost range) {
    std::mt19937 random(length);
    Problem problem;
    std::vector<Item> items(length);
    for (Item& item : items) item = problem.add_primary();
    std::ranges::shuffle(items, random);
    for (std::uint32_t at = 0; at < length; ++at) {
        problem.add_option({items[at]}, 1 + static_cast<Cost>(random()) % range);
        if (at + 1 < length) problem.add_option({items[at], items[at + 1]}, 1 + static_cast<Cost>(random()) % range);
    }
    return problem;
}

TEST(Best, SolvesAChainWithoutSearchingIt) {
    constexpr std::uint32_t length = 20'000;
    for (const Cost range : {5, 1000}) {
        const Problem problem = chain(length, range);
        std::vector<Cost> cheapest{0, problem.cost(Option{0})};
        for (std::uint32_t at = 1; at < length; ++at) {
            cheapest.push_back(std::min(cheapest[at] + problem.cost(Option{2 * at}),
                                        cheapest[at - 1] + problem.cost(Option{2 * at - 1})));
        }
        const BestResult result = best(problem, {.top = 3}, {.limits = {.work = 1}});
        ASSERT_EQ(result.status, Status::solved);
        ASSERT_EQ(result.solutions.size(), 3U);
        EXPECT_EQ(result.bound, cheapest.back());
        for (const CostedSolution& found : result.solutions) EXPECT_EQ(verify(problem, found.options), std::nullopt);
    }
}

TEST(Best, StopsWhileItIsSetUp) {
    const Problem problem = chain(20'000, 1);
    const BestResult result = best(problem, {.maximize = true}, {.limits = {.time = Seconds(0)}});
    EXPECT_EQ(result.status, Status::stopped);
    // Any prices would prove more than that every option might be taken.
    EXPECT_EQ(result.bound, problem.option_count());
}

TEST(Best, PricesAnItemThatIsNeededManyTimes) {
    constexpr std::uint32_t people = 400;
    constexpr std::uint32_t needed = 300;
    std::mt19937 random(7);
    Problem problem;
    const Item shift = problem.add_primary({}, {needed, needed});
    std::vector<Cost> wages;
    for (std::uint32_t count = 0; count < people; ++count) {
        const Item person = problem.add_primary();
        problem.add_option({person, shift}, wages.emplace_back(random() % 100'000));
        problem.add_option({person});
    }
    std::ranges::sort(wages);
    const BestResult result = best(problem, {}, {.limits = {.work = 20'000}});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.bound, std::reduce(wages.begin(), wages.begin() + needed));
}

TEST(Best, HandlesTheEdges) {
    const BestResult empty = best(Problem{});
    ASSERT_EQ(empty.status, Status::solved);
    EXPECT_THAT(empty.solutions[0].options, ::testing::IsEmpty());
    EXPECT_EQ(best(Problem{}, {.better_than = 0}).status, Status::no_solution);
    EXPECT_THROW((void)best(Problem{}, {.top = 0}), Error);

    for (const Cost cost : {max_total_cost, -max_total_cost}) {
        Problem problem;
        const Item item = problem.add_primary();
        problem.add_option({item}, cost);
        problem.add_option({item}, 0);
        ASSERT_NO_FATAL_FAILURE(expect_best_always(problem, BruteForce::solve(problem), {.top = 3}));
        ASSERT_NO_FATAL_FAILURE(expect_best_always(problem, BruteForce::solve(problem), {.maximize = true}));
    }
}

}  // namespace
}  // namespace dlx::testing
