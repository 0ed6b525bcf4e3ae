// Candidates, and why.

#include <gmock/gmock.h>

#include "../texts.hpp"
#include "dlx/sudoku/candidates.hpp"
#include "dlx/sudoku/why.hpp"
#include "random_puzzles.hpp"

namespace dlx::sudoku::random_puzzles {
namespace {

std::vector<Placement> held_by(const std::set<Digits>& solutions, Shape shape) {
    std::vector<Placement> held;
    for (Cell cell = 0; cell < shape.cell_count(); ++cell) {
        std::set<Digit> digits;
        for (const Digits& solution : solutions) digits.insert(solution[cell]);
        for (const Digit digit : digits) held.push_back({cell, digit});
    }
    return held;
}

TEST(Candidates, AreTheDigitsOfAllSolutions) {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        const Posed puzzle = mixed_puzzle(random);
        const std::set<Digits> solutions = solutions_of(puzzle);
        const CandidatesResult result = candidates(puzzle.grid, puzzle.variant);
        EXPECT_EQ(result.status, solutions.empty() ? Status::no_solution : Status::solved) << puzzle;
        EXPECT_EQ(result.candidates, held_by(solutions, puzzle.grid.shape())) << puzzle;
    }
}

TEST(Candidates, AgreeWithACountForEachAtAnyNumberOfGivens) {
    Grid grid = read_grid(texts::classic);
    for (Cell blanked = 0; blanked < 81; ++blanked) {
        if (std::exchange(grid.cells()[blanked * 37 % 81], 0) == 0) continue;
        std::vector<Placement> expected;
        for (Cell cell = 0; cell < 81; ++cell) {
            for (Digit digit = 1; digit <= 9; ++digit) {
                Grid tried = grid;
                const Digit given = std::exchange(tried.cells()[cell], digit);
                if ((given == 0 || given == digit) && count(tried, 1).count == 1) expected.push_back({cell, digit});
            }
        }
        EXPECT_EQ(candidates(grid).candidates, expected) << write_grid(grid);
    }
}

TEST(Candidates, KeepEveryTrueOneWhenStopped) {
    const CandidatesResult result = candidates(Grid(), {}, {.limits = {.work = 50}});
    EXPECT_EQ(result.status, Status::stopped);
    EXPECT_EQ(result.candidates.size(), 729U);
}

TEST(Candidates, ReadBackInBothLayouts) {
    Random random(2);
    for (const Shape shape : {Shape(2, 2), Shape(1, 5), Shape(), Shape(3, 4)}) {
        for (const std::size_t blanks : {0, 20, 50, 65, 81}) {
            Grid grid = *solve(Grid(shape)).solution;
            while (grid.empty_count() < blanks * grid.cells().size() / 81)
                grid.cells()[random.below(grid.cells().size())] = 0;
            const std::vector<Placement> found = candidates(grid).candidates;
            for (const std::string& text : {write_candidate_grid(found, shape), write_candidate_line(found, shape)}) {
                const Puzzle read = texts::first_of(text);
                EXPECT_EQ(read.grid.shape(), shape) << text;
                EXPECT_EQ(read.grid.filled_count() + shape.side() * read.grid.empty_count() - read.eliminated.size(),
                          found.size())
                    << text;
                EXPECT_EQ(candidates(read.grid, variant_of(read)).candidates, found) << text;
            }
        }
    }
    EXPECT_THROW((void)write_candidate_grid({}, Shape()), Error);
}

/// The conflict without each of its parts in turn.
std::vector<Posed> lessened(const Conflict& conflict) {
    const Posed whole{conflict.givens, conflict.variant};
    std::vector<Posed> all;
    for (Cell cell = 0; cell < whole.grid.cells().size(); ++cell) {
        if (whole.grid.cells()[cell] != 0) all.emplace_back(whole).grid.cells()[cell] = 0;
        const auto is_here = [&](Placement one) { return one.cell == cell; };
        if (std::ranges::any_of(whole.variant.eliminated, is_here)) {
            std::erase_if(all.emplace_back(whole).variant.eliminated, is_here);
        }
    }
    for (std::ptrdiff_t at = 0; at < std::ssize(whole.variant.rules); ++at) {
        const auto is_its_mark = [&](const Rule& strict) {
            return std::ranges::count(rules::kind_of(strict).marks, whole.variant.rules[at].name) != 0;
        };
        if (std::ranges::any_of(whole.variant.rules, is_its_mark)) continue;
        std::vector<Rule>& rules = all.emplace_back(whole).variant.rules;
        rules.erase(rules.begin() + at);
    }
    if (whole.variant.diagonals) all.emplace_back(whole).variant.diagonals = false;
    return all;
}

TEST(SudokuWhy, FindsAMinimalConflictThatReadsBack) {
    Random random(3);
    int conflicts = 0;
    for (int round = 0; round < 120; ++round) {
        const Posed puzzle = mixed_puzzle(random);
        const WhyResult result = why(puzzle.grid, puzzle.variant);
        ASSERT_EQ(result.solutions.size(), std::min<std::size_t>(2, solutions_of(puzzle).size())) << puzzle;
        ASSERT_EQ(result.conflict.has_value(), result.solutions.empty());
        if (!result.conflict) continue;
        ++conflicts;
        EXPECT_FALSE(solve(result.conflict->givens, result.conflict->variant).solution) << puzzle;
        for (const Posed& less : lessened(*result.conflict))
            EXPECT_TRUE(solve(less.grid, less.variant).solution) << less;
        const Puzzle read = texts::first_of(result.explanation.substr(result.explanation.find('\n') + 1));
        EXPECT_FALSE(solve(read.grid, variant_of(read)).solution) << result.explanation;
    }
    EXPECT_GT(conflicts, 20);
}

TEST(SudokuWhy, DoesNotBlameAStrictRuleForADotThatWasTakenAway) {
    const Puzzle puzzle =
        texts::first_of("strict-xv\nv r1c1 r1c2\ngiven r1c1 2 r1c2 3 r9c1 9 r9c2 8\ngreater-than r9c2 r9c1\n");
    EXPECT_THAT(why(puzzle.grid, variant_of(puzzle)).explanation,
                ::testing::EndsWith("size 9\ngreater-than r9c2 r9c1\ngiven r9c1 9\n"));
}

TEST(SudokuWhy, FindsTheGivensThatCanGo) {
    Random random(4);
    int with_spare = 0;
    for (int round = 0; round < 100; ++round) {
        Posed puzzle = mixed_puzzle(random);
        const WhyResult result = why(puzzle.grid, puzzle.variant);
        if (result.solutions.size() != 1 || puzzle.grid.side() != 4) continue;
        const auto spare_in = [](const Posed& posed) {
            std::vector<Placement> spare;
            for (Cell cell = 0; cell < posed.grid.cells().size(); ++cell) {
                Posed less = posed;
                const Digit given = std::exchange(less.grid.cells()[cell], 0);
                if (given != 0 && solutions_of(less).size() == 1) spare.push_back({cell, given});
            }
            return spare;
        };
        EXPECT_EQ(result.spare, spare_in(puzzle)) << puzzle;
        with_spare += result.spare.empty() ? 0 : 1;
        for (const Placement given : result.spare_together) puzzle.grid.cells()[given.cell] = 0;
        EXPECT_EQ(solutions_of(puzzle).size(), 1U) << puzzle;
        EXPECT_THAT(spare_in(puzzle), ::testing::IsEmpty()) << puzzle;
    }
    EXPECT_GT(with_spare, 2);
}

}  // namespace
}  // namespace dlx::sudoku::random_puzzles
