#include <gmock/gmock.h>

#include <limits>
#include <numeric>
#include <set>

#include "common/random.hpp"
#include "dlx/formats.hpp"
#include "dlx/verify.hpp"
#include "dlx/why.hpp"
#include "support/problems.hpp"
#include "support/structured.hpp"
#include "techniques/arguments/conflict.hpp"
#include "techniques/arguments/counting_arguments.hpp"
#include "techniques/arguments/elimination.hpp"
#include "techniques/arguments/least_squares.hpp"
#include "techniques/arguments/system_builder.hpp"

namespace dlx::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Optional;
using ::testing::StartsWith;
using Kind = Outcome::Kind;

Problem from_text(const std::string& text) { return read_problem(text, Format::knuth).problem; }

/// How the technique ends within that many ticks.
Kind argue(const Problem& problem, Ticks most = 150'000'000) {
    const auto technique = detail::counting_arguments(problem);
    Kind kind = Kind::not_yet;
    for (; most > 0 && kind == Kind::not_yet; most -= 10'000) kind = technique->advance(10'000).kind;
    return kind;
}

std::optional<Argument> found_by(arguments::Finder&& finder) {
    while (!finder.ended()) finder.step();
    return finder.found();
}

/// Copies of a shape, in all eight ways round, on a square whose first and last cells may be missing.
Problem tiling(int side, std::vector<std::pair<int, int>> shape, bool mutilated = false) {
    const int skipped = mutilated ? 1 : 0;
    Problem problem;
    for (int cell = 2 * skipped; cell < side * side; ++cell) problem.add_primary();
    std::set<std::set<Item>> placements;
    for (int turn = 0; turn < 8; ++turn) {
        for (std::pair<int, int>& cell : shape) {
            cell = turn % 2 == 0 ? std::pair(cell.second, cell.first) : std::pair(-cell.first, cell.second);
        }
        for (int origin = 0; origin < side * side; ++origin) {
            std::set<Item> cells;
            for (const auto& [down, across] : shape) {
                const int column = origin % side + across;
                const int item = (origin / side + down) * side + column - skipped;
                if (column >= 0 && column < side && item >= 0 && item < std::int64_t(problem.item_count()))
                    cells.insert(static_cast<Item>(item));
            }
            if (cells.size() == shape.size()) placements.insert(cells);
        }
    }
    for (const std::set<Item>& cells : placements) problem.add_option(std::vector<Item>(cells.begin(), cells.end()));
    return problem;
}

/// A random matching, in which the first `crowd` + 1 pigeons fit only the first `crowd` holes.
Problem crowded_matching(std::uint32_t size, std::uint32_t crowd, bool coloured) {
    Random random(size);
    Problem problem;
    for (std::uint32_t pigeon = 0; pigeon < size; ++pigeon) problem.add_primary();
    for (std::uint32_t hole = 0; hole < size; ++hole) coloured ? problem.add_secondary() : problem.add_primary();
    for (std::uint32_t pigeon = 0; pigeon < size; ++pigeon) {
        const Colour colour = coloured ? problem.add_colour(std::to_string(pigeon)) : Colour::none;
        const std::uint32_t reach = pigeon <= crowd ? crowd : size;
        problem.add_option({Item{pigeon}, {Item{size + pigeon % reach}, colour}});
        for (int more = 0; more < 5; ++more)
            problem.add_option({Item{pigeon}, {Item{size + random.below(reach)}, colour}});
    }
    return problem;
}

/// Adds random options whose numbers have a sum that `suits`.
void plant_options(Problem& problem, const std::vector<int>& numbers, Random& random, auto suits) {
    std::vector<std::uint32_t> items(numbers.size());
    std::iota(items.begin(), items.end(), 0);
    for (std::size_t tries = 0; tries < 20'000 && problem.option_count() < 4 * numbers.size(); ++tries) {
        std::vector<Use> uses;
        int sum = 0;
        for (std::uint32_t at = 0, size = 3 + random.below(5); at < size; ++at) {
            std::swap(items[at], items[at + random.below(items.size() - at)]);
            uses.emplace_back(Item{items[at]});
            sum += numbers[items[at]];
        }
        if (suits(sum)) problem.add_option(uses);
    }
}

TEST(Arguments, RefuteClassicBoardsAndGiveUpOnTheirNeighbours) {
    const std::vector<std::pair<int, int>> bar{{0, 0}, {0, 1}, {0, 2}, {0, 3}};
    const std::vector<std::pair<int, int>> ell{{0, 0}, {0, 1}, {0, 2}, {1, 0}};
    EXPECT_EQ(argue(tiling(30, {{0, 0}, {0, 1}}, true)), Kind::refuted);
    EXPECT_EQ(argue(tiling(30, bar)), Kind::refuted);
    EXPECT_EQ(argue(tiling(10, ell)), Kind::refuted);
    EXPECT_EQ(argue(tiling(16, bar), 20'000'000), Kind::given_up);
    EXPECT_EQ(argue(tiling(12, ell), 20'000'000), Kind::given_up);
    EXPECT_EQ(argue(queens(30), 20'000'000), Kind::given_up);
}

TEST(Arguments, FindPlantedRemainders) {
    for (const int modulus : {2, 3, 4, 5, 7, 8, 9, 13, 25, 64}) {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            Random random(seed);
            Problem problem;
            std::vector<int> numbers{1};
            std::uint32_t total = 0;
            for (int item = 1; item < 60; ++item) numbers.push_back(item < 50 ? random.below(modulus) : 0);
            for (int item = 1; item < 50; ++item) total += numbers[item] * (1 + item % 2);
            // The total is off by half of an even modulus, which no smaller power of 2 can tell.
            const std::uint32_t first = 2 * modulus - total % modulus + modulus / 2;
            problem.add_primary({first, first});
            for (std::uint32_t item = 1; item < 60; ++item)
                problem.add_primary({item < 50 ? 1 + item % 2 : 0, 1 + item % 2});
            plant_options(problem, numbers, random, [&](int sum) { return sum % modulus == 0; });

            const arguments::System system = arguments::system_of(problem);
            arguments::Peeling peeling(system);
            const auto found = found_by(arguments::Elimination(peeling, arguments::common_modulus));
            ASSERT_TRUE(found) << modulus << " " << seed;
            EXPECT_EQ(check_argument(problem, *found).fault, std::nullopt);
        }
    }
}

TEST(Arguments, FindPlantedShortages) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        Problem problem;
        std::vector<int> numbers;
        // Until the items that are added need just more than they allow.
        for (int margin = 0; numbers.size() < 80 || margin != 1;) {
            const int number = static_cast<int>(random.below(5)) - (margin > 0 ? 3 : 1);
            const std::uint32_t low = 1 + random.below(2);
            const Item item =
                number < 0 && low == 1 ? problem.add_secondary() : problem.add_primary({low, low + random.below(2)});
            margin += number * static_cast<int>(number > 0 ? low : problem.multiplicity(item).high);
            numbers.push_back(number);
        }
        plant_options(problem, numbers, random, [](int sum) { return sum == 0; });
        const arguments::System system = arguments::system_of(problem);
        const auto found = found_by(arguments::LeastSquares(system));
        ASSERT_TRUE(found) << seed;
        EXPECT_EQ(check_argument(problem, *found).fault, std::nullopt);
    }
}

bool has_solution(const Problem& problem, const Settings& settings) {
    return std::ranges::any_of(BruteForce::solve(problem), [&](const Solution& solution) {
        const auto holds = [&](Option option) { return std::ranges::binary_search(solution, option); };
        return std::ranges::all_of(settings.forced, holds) && std::ranges::none_of(settings.forbidden, holds);
    });
}

/// Forces and forbids up to two options each, and returns whether a solution is left.
bool restrict_at_random(const Problem& problem, Random& random, Settings& settings) {
    for (std::vector<Option>* list : {&settings.forced, &settings.forbidden}) {
        while (list->size() < 2 && random.below(3) == 0) list->push_back(Option{random.below(problem.option_count())});
    }
    return has_solution(problem, settings);
}

TEST(Arguments, NeverPassForAProblemWithASolution) {
    std::size_t passed = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        const Problem problem = random_problem(seed, 10);
        Random random(seed);
        Settings settings;
        const bool solvable = restrict_at_random(problem, random, settings);
        for (std::uint32_t attempt = 0; attempt < 60; ++attempt) {
            Argument argument{{}, attempt % 3 == 0 ? 2 + attempt % 2 : 0};
            for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
                argument.terms.push_back({Item{item}, static_cast<std::int32_t>(random.below(3)) - 1});
            }
            if (check_argument(problem, argument, settings).fault) continue;
            ASSERT_FALSE(solvable) << seed;
            ++passed;
        }
    }
    EXPECT_GT(passed, 300U);
}

TEST(Arguments, AreCheckedWithoutOverflow) {
    constexpr std::int32_t least = std::numeric_limits<std::int32_t>::min();
    const Problem problem = from_text("a 0:4000000000|b 0:4000000000|c\na\n");
    EXPECT_THAT(check_argument(problem, {{{Item{1}, least}, {Item{2}, least}}}).fault, Optional(HasSubstr("64 bits")));
    EXPECT_THROW((void)check_argument(problem, {{{Item{3}, 1}}}), Error);
    EXPECT_THROW((void)check_argument(problem, {{{Item{0}, 1}, {Item{0}, 1}}}), Error);
    EXPECT_THROW((void)check_argument(problem, {}, {.forced = {Option{1}}}), Error);
}

/// The same problem, but only the `required` items keep their lower bounds.
Problem requiring(const Problem& problem, const std::vector<Item>& required) {
    Problem loose;
    for (std::uint32_t number = 0; number < problem.item_count(); ++number) {
        const auto [low, high] = problem.multiplicity(Item{number});
        const bool wanted = std::ranges::count(required, Item{number}) != 0;
        problem.is_primary(Item{number}) ? loose.add_primary({wanted ? low : 0, high}) : loose.add_secondary();
    }
    for (const char* colour : {"red", "blue"}) loose.add_colour(colour);
    for (std::uint32_t option = 0; option < problem.option_count(); ++option)
        loose.add_option(problem.uses(Option{option}));
    return loose;
}

void expect_minimal(const Problem& problem, const std::vector<Item>& conflict, auto is_solvable) {
    EXPECT_FALSE(is_solvable(requiring(problem, conflict)));
    for (const Item item : conflict) {
        std::vector<Item> rest = conflict;
        std::erase(rest, item);
        EXPECT_TRUE(is_solvable(requiring(problem, rest)));
    }
}

TEST(Why, AgreesWithDynamicProgramming) {
    std::size_t solvable = 0;
    std::size_t refuted = 0;
    std::size_t conflicts = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const Structured structured = StructuredBuilder::build(seed);
        const Problem& problem = structured.problem;
        const auto is_solvable = [&](const Problem& some) {
            return SweepOracle::solve({some, structured.sweep}).count != 0;
        };
        const WhyResult result = why(problem);
        if (is_solvable(problem)) {
            EXPECT_EQ(result.status, Status::solved);
            EXPECT_EQ(argue(problem), Kind::given_up);
            ++solvable;
            continue;
        }
        ASSERT_EQ(result.status, Status::no_solution);
        refuted += result.argument ? 1 : 0;
        if (problem.option_count() > 100) continue;
        // Most have an argument, so `why` would seldom shrink a set.
        const Settings settings;
        const Budget budget(settings);
        expect_minimal(problem, arguments::minimal_conflict(problem, settings, budget).items, is_solvable);
        ++conflicts;
    }
    EXPECT_GT(solvable, 10U);
    EXPECT_GT(refuted, 10U);
    EXPECT_GT(conflicts, 5U);
}

TEST(Why, NamesTheForcedOptionThatCannotBeChosen) {
    Problem problem = from_text("a b | x\na x:red\nb x:blue\nb\n");
    const Option idle = problem.add_option({problem.find_item("x").value()});
    const Option banned = problem.add_option({problem.add_primary("c", {0, 0})});
    EXPECT_EQ(why(problem, {.forced = {Option{0}, Option{1}}}).explanation,
              "the forced option 'b x:blue' holds x, for which the other forced options leave no room\n");
    EXPECT_EQ(why(problem, {.forced = {Option{2}}, .forbidden = {Option{2}}}).explanation,
              "the forced option 'b' is also forbidden\n");
    EXPECT_EQ(why(problem, {.forced = {idle}}).explanation, "the forced option 'x' has no primary item\n");
    EXPECT_EQ(why(problem, {.forced = {banned}}).explanation,
              "the forced option 'c' holds c, which may not be covered\n");
}

TEST(Why, AgreesWithBruteForce) {
    std::size_t arguments = 0;
    std::size_t conflicts = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = random_problem(seed, 20);
        Random random(seed);
        Settings settings;
        const bool solvable = restrict_at_random(problem, random, settings);
        const WhyResult result = why(problem, settings);
        ASSERT_EQ(result.status, solvable ? Status::solved : Status::no_solution);
        if (solvable) {
            EXPECT_EQ(verify(problem, result.solution), std::nullopt);
            EXPECT_EQ(argue(problem), Kind::given_up);
        } else if (result.argument) {
            EXPECT_EQ(check_argument(problem, *result.argument, settings).fault, std::nullopt);
            ++arguments;
        } else {
            EXPECT_TRUE(result.minimal);
            expect_minimal(problem, result.conflict, [&](const Problem& some) { return has_solution(some, settings); });
            conflicts += result.conflict.empty() ? 0 : 1;
        }
    }
    EXPECT_GT(arguments, 50U);
    EXPECT_GT(conflicts, 5U);
}

TEST(Why, GivesPlainArguments) {
    for (const bool coloured : {false, true}) {
        const WhyResult result = why(crowded_matching(500, 40, coloured));
        ASSERT_TRUE(result.argument);
        EXPECT_LE(result.argument->terms.size(), 81U);
        for (const auto [item, value] : result.argument->terms) EXPECT_EQ(value, index(item) < 500 ? 1 : -1);
    }
    EXPECT_THAT(why(tiling(12, {{0, 0}, {0, 1}}, true)).explanation, HasSubstr("must be covered 72 times, but"));
    // The number of these pieces is odd, and no smaller modulus shows that it must be even.
    EXPECT_EQ(why(tiling(10, {{0, 0}, {0, 1}, {0, 2}, {1, 0}})).argument.value().modulus, 4U);
}

TEST(Why, CreditsTheNegativeItemsOnlyWithWhatTheyAllow) {
    const Problem rota = read_problem("2|mon 2|tue 1:2|Ann 0:1|Bob\nmon Ann\ntue Ann\nmon Bob\ntue Bob\n").problem;
    EXPECT_THAT(why(rota).explanation, HasSubstr("4 times, but with the limits on Bob the options allow at most 3"));
    EXPECT_THAT(why(read_problem("a b\na\n").problem).explanation, HasSubstr("b must be covered once, but"));
}

/// Two colours for a path of 60 vertices, with an edge that closes a ring of seven from the 20th.
Problem odd_ring() {
    Problem problem;
    for (int vertex = 0; vertex < 60; ++vertex) problem.add_primary();
    for (int edge = 0; edge < 2 * 62; ++edge) problem.add_secondary();
    for (std::uint32_t vertex = 0; vertex < 60; ++vertex) {
        for (const std::uint32_t base : {60, 122}) {
            std::vector<Use> uses{Item{vertex}, Item{base + vertex}, Item{base + vertex + 1}};
            if (vertex == 20 || vertex == 26) uses.emplace_back(Item{base + 61});
            problem.add_option(uses);
        }
    }
    return problem;
}

TEST(Why, NeedsFewSearchesForALongRing) {
    constexpr std::uint32_t length = 501;
    Problem problem;
    for (std::uint32_t link = 0; link < length; ++link) problem.add_primary();
    for (std::uint32_t bit = 0; bit < length; ++bit) problem.add_secondary();
    const Colour on = problem.add_colour("on"), off = problem.add_colour("off");
    for (std::uint32_t link = 0; link < length; ++link) {
        const Item here{length + link}, next{length + (link + 1) % length};
        problem.add_option({Item{link}, {here, on}, {next, off}});
        problem.add_option({Item{link}, {here, off}, {next, on}});
    }
    const Settings settings;
    const Budget budget(settings);
    EXPECT_EQ(arguments::minimal_conflict(problem, settings, budget).items.size(), length);
    // Each search counts for at least one node.
    EXPECT_LT(budget.work_done(), length);
}

TEST(Why, ShrinksAConflictForAsLongAsItMay) {
    const Problem problem = odd_ring();
    const std::vector<Item> ring{Item{20}, Item{21}, Item{22}, Item{23}, Item{24}, Item{25}, Item{26}};
    const WhyResult whole = why(problem);
    EXPECT_EQ(whole.conflict, ring);
    EXPECT_THAT(whole.explanation, StartsWith("[item 20], [item 21] and 5 other items cannot all be covered"));

    // The least work that drops any item.
    arguments::Conflict cut;
    for (std::uint64_t work = 1; cut.items.empty() || cut.items.size() == 60; ++work) {
        const Settings settings{.limits = {.work = work}};
        const Budget budget(settings);
        cut = arguments::minimal_conflict(problem, settings, budget);
    }
    EXPECT_FALSE(cut.minimal);
    EXPECT_TRUE(std::ranges::includes(cut.items, ring));
    EXPECT_EQ(why(problem, {.limits = {.work = 0}}).status, Status::stopped);
    EXPECT_THROW((void)why(problem, {.shard = {1, 2}}), Error);
}

}  // namespace
}  // namespace dlx::testing
