#include "techniques/local_search/local_search.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "common/random.hpp"
#include "dlx/verify.hpp"
#include "support/problems.hpp"

namespace dlx::detail {
namespace {

Outcome search_in_slices(Technique& technique, int slices, Ticks ticks = 100'000) {
    Outcome outcome;
    while (slices-- > 0 && outcome.kind == Outcome::not_yet) outcome = technique.advance(ticks);
    return outcome;
}

void expect_solution(const Problem& problem, const Outcome& outcome) {
    ASSERT_EQ(outcome.kind, Outcome::solved);
    EXPECT_EQ(verify(problem, outcome.solution), std::nullopt);
}

/// The holes of a cyclic Latin square, each of which may take any symbol that its row and its column lack.
Problem latin_square_with_holes(std::uint32_t side, std::uint32_t percent_empty, std::uint64_t seed) {
    Random random(seed);
    Problem problem;
    struct Hole {
        Item cell;
        std::uint32_t row;
        std::uint32_t column;
    };
    std::vector<Hole> holes;
    std::vector<std::optional<Item>> in_row(side * side);
    std::vector<std::optional<Item>> in_column(side * side);
    for (std::uint32_t cell = 0; cell < side * side; ++cell) {
        if (random.below(100) >= percent_empty) continue;
        const Hole hole = holes.emplace_back(Hole{problem.add_primary(), cell / side, cell % side});
        in_row[hole.row * side + (hole.row + hole.column) % side] = problem.add_primary();
        in_column[hole.column * side + (hole.row + hole.column) % side] = problem.add_primary();
    }
    for (const Hole hole : holes) {
        for (std::uint32_t symbol = 0; symbol < side; ++symbol) {
            const auto row = in_row[hole.row * side + symbol];
            const auto column = in_column[hole.column * side + symbol];
            if (row && column) problem.add_option({hole.cell, *row, *column});
        }
    }
    return problem;
}

/// Jobs that each take a place in a team and set two switches. One option of each job agrees with a hidden setting, and
/// those options fill every team to its size, or to one above its least.
Problem planted_teams(std::uint32_t jobs, std::uint32_t teams, std::uint32_t switches, std::uint64_t seed) {
    Random random(seed);
    Problem problem;
    for (std::uint32_t team = 0; team < teams; ++team) problem.add_primary({jobs / teams - team % 2, jobs / teams});
    for (std::uint32_t number = 0; number < switches; ++number) problem.add_secondary();
    const std::vector colours{problem.add_colour("a"), problem.add_colour("b"), problem.add_colour("c")};
    for (std::uint32_t job = 0; job < jobs; ++job) {
        const Item item = problem.add_primary();
        for (int option = 0; option < 6; ++option) {
            const bool is_planted = option == 0;
            std::vector<Use> uses{item, Item{is_planted ? job % teams : random.below(teams)}};
            for (const std::uint32_t parity : {0, 1}) {
                const std::uint32_t number = 2 * random.below(switches / 2) + parity;
                uses.emplace_back(Item{teams + number}, colours[is_planted ? number % 3 : random.below(3)]);
            }
            random.shuffle(uses);
            problem.add_option(uses);
        }
    }
    return problem;
}

TEST(LocalSearch, SolvesJustTheRandomProblemsThatBruteForceDoes) {
    int solvable = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = testing::random_problem(seed, seed < 300 ? 16 : 24);
        const auto search = local_search(problem, seed);
        if (testing::BruteForce::solve(problem).empty()) {
            EXPECT_EQ(search_in_slices(*search, 1).kind, Outcome::not_yet);
        } else {
            expect_solution(problem, search_in_slices(*search, 100));
            ++solvable;
        }
    }
    EXPECT_GT(solvable, 100);
    EXPECT_LT(solvable, 380);
}

TEST(LocalSearch, CompletesLatinSquaresNearTheThreshold) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const Problem problem = latin_square_with_holes(29, 44, seed);
        expect_solution(problem, search_in_slices(*local_search(problem, seed), 20'000));
    }
}

TEST(LocalSearch, FindsPlantedSolutionsWithColoursAndMultiplicities) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        const Problem problem = planted_teams(120, 20, 100, seed);
        expect_solution(problem, search_in_slices(*local_search(problem, seed), 20'000));
    }
}

TEST(LocalSearch, PlacesManyQueens) {
    const Problem problem = testing::queens(150);
    expect_solution(problem, search_in_slices(*local_search(problem, 1), 20'000));
}

TEST(LocalSearch, ReachesEveryOptionOfALongList) {
    Problem problem;
    const Item item = problem.add_primary({5000, 5000});
    for (int option = 0; option < 5000; ++option) problem.add_option({item});
    expect_solution(problem, search_in_slices(*local_search(problem, 1), 20'000));
}

TEST(LocalSearch, ChoosesNoOptionOfAForbiddenItem) {
    for (const std::uint32_t times : {1, 2}) {
        Problem problem;
        const Item wanted = problem.add_primary({times, times});
        const Item forbidden = problem.add_primary({0, 0});
        for (int option = 0; option < 50; ++option) problem.add_option({wanted, forbidden});
        for (std::uint32_t option = 0; option < times; ++option) problem.add_option({wanted});
        expect_solution(problem, search_in_slices(*local_search(problem, 1), 100));
    }
}

TEST(LocalSearch, DependsOnTheSeedButNotOnTheSlices) {
    const Problem problem = latin_square_with_holes(29, 44, 1);
    const auto solution = [&](std::uint64_t seed, Ticks ticks) {
        return search_in_slices(*local_search(problem, seed), 1'000'000, ticks).solution;
    };
    EXPECT_EQ(solution(1, 1000), solution(1, 1'000'000));
    EXPECT_NE(solution(1, 1'000'000), solution(2, 1'000'000));
}

TEST(LocalSearch, KeepsToItsTicksWithAnItemThatHasNoOption) {
    Problem problem = testing::queens(6);
    problem.add_primary();
    EXPECT_EQ(search_in_slices(*local_search(problem, 1), 30).kind, Outcome::not_yet);
}

TEST(LocalSearch, SolvesTheEmptyProblem) {
    const Problem problem;
    expect_solution(problem, local_search(problem, 1)->advance(0));
}

}  // namespace
}  // namespace dlx::detail
