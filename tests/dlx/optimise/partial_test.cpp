#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <random>

#include "dlx/optimise/barred.hpp"
#include "dlx/search.hpp"
#include "questions/partial/improver.hpp"
#include "questions/partial/on_demand.hpp"
#include "questions/partial/slack.hpp"
#include "support/problems.hpp"

namespace dlx::testing {
namespace {

using ::testing::ElementsAre;

struct Account {
    Cost cost = 0;
    std::vector<Shortfall> uncovered;
};

/// What a choice of options costs, straight from the definition, or nothing if it is not allowed.
std::optional<Account> account(const Problem& problem, const PartialGoal& goal, std::span<const Option> options) {
    Account total;
    std::vector<std::vector<Colour>> held(problem.item_count());
    for (const Option option : options) {
        const auto uses = problem.uses(option);
        if (std::ranges::none_of(uses, [&](Use use) { return problem.is_primary(use.item); })) return std::nullopt;
        for (const Use use : uses) held[index(use.item)].push_back(use.colour);
        total.cost += problem.cost(option);
    }
    for (std::uint32_t number = 0; number < held.size(); ++number) {
        const Item item{number};
        const std::vector<Colour>& colours = held[number];
        const auto waiver = std::ranges::find(goal.waivers, item, &Waiver::item);
        const bool waived = waiver != goal.waivers.end();
        const bool shared = !colours.empty() && colours[0] != Colour::none &&
                            std::ranges::count(colours, colours[0]) == std::ssize(colours);
        if (colours.size() > problem.multiplicity(item).high && !shared && !(waived && waiver->overlap)) {
            return std::nullopt;
        }
        if (colours.size() >= problem.multiplicity(item).low) continue;
        if (!waived) return std::nullopt;
        const auto times = static_cast<std::uint32_t>(problem.multiplicity(item).low - colours.size());
        total.cost += times * waiver->price;
        total.uncovered.push_back({item, times});
    }
    return total;
}

using Filter = std::function<bool(std::span<const Option>)>;

std::optional<Cost> least_cost(const Problem& problem, const PartialGoal& goal, const Filter& rejected = {}) {
    std::optional<Cost> least;
    for (std::uint32_t subset = 0; subset < 1U << problem.option_count(); ++subset) {
        Solution options;
        for (std::uint32_t option = 0; subset >> option != 0; ++option) {
            if ((subset >> option & 1) != 0) options.push_back(Option{option});
        }
        if (rejected && rejected(options)) continue;
        const std::optional<Account> total = account(problem, goal, options);
        if (total && (!least || total->cost < *least)) least = total->cost;
    }
    return least;
}

PartialGoal random_goal(const Problem& problem, unsigned seed) {
    std::mt19937 random(seed);
    PartialGoal goal;
    for (auto number = static_cast<std::uint32_t>(problem.item_count()); number-- > 0;) {
        if (!problem.is_primary(Item{number}) || random() % 4 == 0) continue;
        goal.waivers.push_back({Item{number}, static_cast<Cost>(random() % 12), random() % 2 == 0});
    }
    return goal;
}

void expect_honest(const PartialResult& result, const Problem& problem, const PartialGoal& goal) {
    const CostedSolution choice = result.choice.value_or(CostedSolution{});
    ASSERT_TRUE(result.choice && std::ranges::is_sorted(choice.options));
    const std::optional<Account> total = account(problem, goal, choice.options);
    ASSERT_TRUE(total);
    EXPECT_EQ(choice.cost, total->cost);
    EXPECT_EQ(result.uncovered, total->uncovered);
    EXPECT_LE(result.bound, choice.cost);
}

void expect_least(const Problem& problem, const PartialGoal& goal, const Settings& settings,
                  std::optional<Cost> least) {
    const PartialResult result = partial(problem, goal, settings);
    ASSERT_EQ(result.status, least ? Status::solved : Status::no_solution);
    if (!least) return;
    ASSERT_NO_FATAL_FAILURE(expect_honest(result, problem, goal));
    EXPECT_EQ(result.choice->cost, *least);
    EXPECT_EQ(result.bound, *least);
}

TEST(Partial, AgreesWithBruteForce) {
    constexpr unsigned seeds = 300;
    unsigned feasible = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        const Problem plain = random_problem(seed, 10);
        const Problem problem = seed % 3 == 0 ? with_barred_item(plain) : plain;
        PartialGoal goal = random_goal(problem, seed);
        const std::optional<Cost> least = least_cost(problem, goal);
        ASSERT_NO_FATAL_FAILURE(expect_least(problem, goal, {}, least));
        ASSERT_NO_FATAL_FAILURE(expect_least(problem, goal, {.engine = Engine::links}, least));
        if (!least) continue;
        ++feasible;
        goal.better_than = *least + 1;
        ASSERT_NO_FATAL_FAILURE(expect_least(problem, goal, {}, least));
        goal.better_than = *least;
        ASSERT_NO_FATAL_FAILURE(expect_least(problem, goal, {}, std::nullopt));
    }
    EXPECT_GT(2 * feasible, seeds);
}

TEST(Partial, KeepsForcedAndForbiddenOptionsOnThreads) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed, 10);
        const PartialGoal goal = random_goal(problem, seed);
        const Settings settings{.threads = 2, .forced = {Option{seed % 5}}, .forbidden = {Option{seed % 4}}};
        const auto rejected = [&](std::span<const Option> options) {
            return std::ranges::count(options, settings.forced[0]) == 0 ||
                   std::ranges::count(options, settings.forbidden[0]) > 0;
        };
        ASSERT_NO_FATAL_FAILURE(expect_least(problem, goal, settings, least_cost(problem, goal, rejected)));
    }
}

TEST(Partial, ShowsHooksOnlyTheCallersItemsAndOptions) {
    for (unsigned seed = 0; seed < 80; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed, 10);
        const PartialGoal goal = random_goal(problem, seed);
        const auto too_many = [](std::span<const Option> options) { return options.size() > 2; };
        const auto check = [&](const Node& node) {
            for (const Option option : node.chosen) EXPECT_LT(index(option), problem.option_count());
            for (const Option option : node.live_options) EXPECT_LT(index(option), problem.option_count());
            for (const Item item : node.open_items) EXPECT_LT(index(item), problem.item_count());
            return node;
        };
        Settings settings;
        settings.hooks.prune = [&](const Node& node) { return too_many(check(node).chosen); };
        settings.hooks.branch = [&](const Node& node) { return check(node).open_items.back(); };
        settings.hooks.bound = [&](const Node& node) {
            return -10 * (std::ssize(check(node).chosen) + std::ssize(node.live_options));
        };
        ASSERT_NO_FATAL_FAILURE(expect_least(problem, goal, settings, least_cost(problem, goal, too_many)));
    }
}

PartialGoal waive_all(const Problem& problem, bool overlap) {
    PartialGoal goal;
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) goal.waivers.push_back({Item{item}, 1, overlap});
    return goal;
}

TEST(Partial, ProvesThatAMutilatedBoardLeavesTwoSquares) {
    constexpr std::uint32_t side = 10;
    const Problem board = dominoes(side, side);
    Settings settings{.limits = {.work = 2000}};
    for (std::uint32_t option = 0; option < board.option_count(); ++option) {
        const auto uses = board.uses(Option{option});
        if (uses[0].item == Item{0} || uses[1].item == Item{side * side - 1}) {
            settings.forbidden.push_back(Option{option});
        }
    }
    // The two corners, and two squares of the other colour.
    expect_least(board, waive_all(board, false), settings, 4);
    expect_least(board, waive_all(board, true), settings, 2);
}

TEST(Partial, RoundsItsBoundToWhatPiecesCanLeave) {
    // Triples of 20 items cover a multiple of 3, although a fraction of each would cover all.
    Problem problem;
    for (int item = 0; item < 20; ++item) problem.add_primary();
    for (std::uint32_t item = 0; item < 20; ++item) {
        for (std::uint32_t gap = 1; gap < 8; ++gap) {
            problem.add_option({Item{item}, Item{(item + gap) % 20}, Item{(item + 9) % 20}});
        }
    }
    expect_least(problem, waive_all(problem, false), {.limits = {.work = 200}}, 2);
}

TEST(Partial, StoppedSearchAccountsForItsChoice) {
    const Problem board = dominoes(15, 15);
    const PartialGoal goal = waive_all(board, false);
    std::size_t choices = 0;
    for (std::uint64_t work = 1; work < 400; work *= 2) {
        const PartialResult result = partial(board, goal, {.limits = {.work = work}});
        EXPECT_LE(result.bound, 1);
        if (result.choice) expect_honest(result, board, goal);
        choices += result.choice ? 1 : 0;
    }
    EXPECT_GT(choices, 0U);
}

TEST(Partial, StopsWhileItIsSetUp) {
    const Problem board = dominoes(100, 100);
    PartialGoal goal = waive_all(board, false);
    // These prices are too high to be added up, which only a finished set-up finds out.
    for (Waiver& waiver : goal.waivers) waiver.price = max_total_cost / 9000;
    EXPECT_THROW((void)partial(board, goal), Error);
    const PartialResult result = partial(board, goal, {.limits = {.time = Seconds(0)}});
    EXPECT_EQ(result.status, Status::stopped);
    EXPECT_EQ(result.bound, 0);
}

TEST(Partial, PaysForEachMissingTime) {
    Problem problem;
    const Item crew = problem.add_primary("crew", {40, 40});
    for (Cost cost = 1; cost <= 30; ++cost) problem.add_option({crew}, cost);
    const PartialResult result = partial(problem, {{{crew, 10}}}, {.limits = {.work = 5000}});
    ASSERT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.bound, 45 + 31 * 10);
}

TEST(Partial, NamesAnItemThatNothingCovers) {
    Problem problem;
    const Item covered = problem.add_primary();
    const Item alone = problem.add_primary();
    problem.add_option({covered});
    EXPECT_THAT(partial(problem, waive_all(problem, false)).uncovered, ElementsAre(Shortfall{alone, 1}));
}

/// What a choice costs, or nothing if there is none or it is not allowed.
std::optional<Cost> cost_of(const std::optional<Solution>& choice, const Problem& problem, const PartialGoal& goal) {
    const std::optional<Account> total = choice ? account(problem, goal, *choice) : std::nullopt;
    EXPECT_EQ(total.has_value(), choice.has_value());
    return total ? std::optional(total->cost) : std::nullopt;
}

Problem items_of(const Problem& problem) {
    Problem copy;
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        problem.is_primary(Item{item}) ? copy.add_primary(problem.multiplicity(Item{item})) : copy.add_secondary();
    }
    copy.add_colour("red");
    copy.add_colour("blue");
    return copy;
}

/// The options of a problem by item, with costs that are not negative.
struct Listed {
    explicit Listed(const Problem& problem) : items(items_of(problem)), whole(items) {
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
            whole.add_option(problem.uses(Option{option}), std::abs(problem.cost(Option{option})) / 3);
        }
    }
    [[nodiscard]] OptionLister lister() const {
        return [this](Item item, const auto& receive) {
            for (std::uint32_t option = 0; option < whole.option_count(); ++option) {
                const auto uses = whole.uses(Option{option});
                if (std::ranges::count(uses, item, &Use::item) > 0) receive({option, uses, whole.cost(Option{option})});
            }
        };
    }

    Problem items;
    Problem whole;
};

TEST(PartialLocalSearch, IsHonestAndNearlyAlwaysFindsTheLeastCost) {
    unsigned feasible = 0;
    unsigned best = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = Listed(random_problem(seed, 10)).whole;
        const PartialGoal goal = random_goal(problem, seed);
        const Settings settings{
            .seed = seed, .forced = seed % 2 == 0 ? Solution{} : Solution{Option{seed % 5}}, .forbidden = {Option{5}}};
        if (problem.option_count() < 6 || !account(problem, waive_all(problem, false), settings.forced)) continue;
        const auto rejected = [&](std::span<const Option> options) {
            return !std::ranges::includes(options, settings.forced) || std::ranges::count(options, Option{5}) > 0;
        };
        const Budget budget(settings);
        const std::vector<detail::ItemTerms> terms = detail::terms_of(problem, goal.waivers);
        Budget set_up = budget;
        const detail::Slackened slackened(problem, terms, set_up);
        Outcome outcome = detail::Improver(problem, slackened, terms, settings, budget, seed).advance(2'000'000);
        std::erase_if(outcome.solution, [&](Option option) { return index(option) >= problem.option_count(); });
        std::ranges::sort(outcome.solution);
        const auto choice = outcome.kind == Outcome::solved ? std::optional(outcome.solution) : std::nullopt;
        const std::optional<Cost> least = least_cost(problem, goal, rejected);
        EXPECT_FALSE(choice && rejected(*choice));
        const std::optional<Cost> found = cost_of(choice, problem, goal);
        feasible += least ? 1 : 0;
        best += least && found == least ? 1 : 0;
    }
    EXPECT_GT(feasible, 80U);
    EXPECT_GT(best, 0.9 * feasible);
}

TEST(PartialLocalSearch, DoesNotTakeAForcedOptionWithoutAPrimaryItem) {
    Problem problem;
    const Item item = problem.add_primary();
    const Option idle = problem.add_option({problem.add_secondary()});
    // So many that the local search has the first turn.
    for (int copy = 0; copy < 4000; ++copy) problem.add_option({item});
    EXPECT_EQ(partial(problem, {.waivers = {{item}}}, {.forced = {idle}}).status, Status::no_solution);
}

TEST(PartialOnDemand, StopsPromptlyAmongLongLists) {
    constexpr std::uint32_t length = 200'000;
    Problem items;
    for (int item = 0; item < 30; ++item) items.add_primary();
    std::stop_source stop;
    std::vector<int> times_listed(items.item_count());
    int lists_after_stop = 0;
    const auto list = [&](Item item, const auto& receive) {
        lists_after_stop += stop.stop_requested() ? 1 : 0;
        // Only the local search asks twice.
        if (++times_listed[index(item)] == 2) stop.request_stop();
        const Use use{item};
        for (std::uint32_t copy = 0; copy < length; ++copy) receive({index(item) * length + copy, {&use, 1}});
    };
    EXPECT_EQ(detail::partial(items, list, {}, {.limits = {.stop = stop.get_token()}}, 0).status, Status::stopped);
    EXPECT_EQ(lists_after_stop, 0);
}

TEST(PartialOnDemand, AgreesWithBruteForceWrittenOutOrNot) {
    unsigned feasible = 0;
    unsigned best = 0;
    for (unsigned seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        const Listed listed(random_problem(seed, 10));
        const PartialGoal goal = random_goal(listed.whole, seed);
        const std::optional<Cost> least = least_cost(listed.whole, goal);
        const auto checked_cost = [&](const OnDemandResult& result) -> std::optional<Cost> {
            EXPECT_LE(result.bound, least.value_or(result.bound));
            EXPECT_TRUE(result.status != Status::no_solution || !least);
            EXPECT_TRUE(result.status != Status::solved || result.cost == least);
            if (!result.ids) return std::nullopt;
            Solution options;
            for (const std::uint64_t id : *result.ids) options.push_back(static_cast<Option>(id));
            EXPECT_EQ(cost_of(options, listed.whole, goal), result.cost);
            EXPECT_EQ(account(listed.whole, goal, options).value_or(Account{}).uncovered, result.uncovered);
            return result.cost;
        };
        EXPECT_EQ(checked_cost(partial(listed.items, listed.lister(), goal)), least);
        const auto found =
            checked_cost(detail::partial(listed.items, listed.lister(), goal, {.limits = {.work = 1000}}, 0));
        feasible += least ? 1 : 0;
        best += least && found == least ? 1 : 0;
    }
    EXPECT_GT(feasible, 75U);
    EXPECT_GT(best, 0.9 * feasible);
}

TEST(PartialOnDemand, RefusesABadList) {
    Problem items;
    const Item one = items.add_primary();
    const Item other = items.add_primary();
    const auto ask = [&](std::vector<Use> uses, Cost cost = 0) {
        return partial(items, [&](Item, const auto& receive) { receive({7, uses, cost}); }, {});
    };
    EXPECT_EQ(ask({one, other}).ids, std::vector<std::uint64_t>{7});
    EXPECT_THROW(ask({one}), Error);
    EXPECT_THROW(ask({one, other, other}), Error);
    EXPECT_THROW(ask({one, other, Item{2}}), Error);
    EXPECT_THROW(ask({one, other}, -1), Error);
    EXPECT_THROW(ask({one, other}, max_total_cost), Error);
    const std::vector<Use> both{one, other};
    for (const Item only : {one, other}) {
        const auto list = [&](Item item, const auto& receive) {
            if (item == only) receive({7, both});
        };
        EXPECT_THROW((void)partial(items, list, {}), Error);
    }
}

TEST(Partial, RefusesWhatDoesNotFit) {
    Problem problem;
    const Item item = problem.add_primary("item", {3, 3});
    const Item secondary = problem.add_secondary();
    problem.add_option({item});
    EXPECT_THROW((void)partial(problem, {{{Item{2}}}}), Error);
    EXPECT_THROW((void)partial(problem, {{{secondary}}}), Error);
    EXPECT_THROW((void)partial(problem, {{{item, -1}}}), Error);
    EXPECT_THROW((void)partial(problem, {{{item}, {item}}}), Error);
    EXPECT_THROW((void)partial(problem, {{{item, max_total_cost / 2}}}), Error);
    EXPECT_THROW((void)partial(problem, {{{item, std::numeric_limits<Cost>::max()}}}), Error);

    const PartialGoal goal{{{item}}};
    EXPECT_THROW((void)partial(problem, goal, {.forced = {Option{1}}}), Error);
    EXPECT_THROW((void)partial(problem, goal, {.shard = {1, 2}}), Error);
    EXPECT_THROW((void)partial(problem, goal, {.checkpoints = {.save = [](const Checkpoint&) {}}}), Error);
}

}  // namespace
}  // namespace dlx::testing
