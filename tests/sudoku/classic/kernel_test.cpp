#include "kernels/classic/kernel.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/sudoku/encoding.hpp"
#include "kernels/classic/deductions.hpp"
#include "kernels/classic/lanes.hpp"
#include "support/files.hpp"

namespace dlx::sudoku::classic {
namespace {

Digits digits_of(std::string_view line) {
    Digits digits{};
    for (std::size_t cell = 0; cell < cell_count; ++cell) digits[cell] = line[cell] == '.' ? 0 : line[cell] - '0';
    return digits;
}

bool completes(const Digits& solution, const Digits& givens) {
    std::array<unsigned, 27> seen{};
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        if (givens[cell] != 0 && givens[cell] != solution[cell]) return false;
        for (const std::size_t house : {cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3}) {
            seen[house] |= 1U << solution[cell];
        }
    }
    return std::ranges::count(seen, 0x3FEU) == 27;
}

/// A full grid that depends on the seed: the first completion of a shuffled diagonal.
Digits random_solution(std::mt19937& random) {
    std::array<std::uint8_t, 9> diagonal{1, 2, 3, 4, 5, 6, 7, 8, 9};
    std::ranges::shuffle(diagonal, random);
    Digits givens{};
    for (std::size_t i = 0; i < 9; ++i) givens[10 * i] = diagonal[i];
    return search(givens, {.solutions = 1}).first;
}

/// Puzzles with 30 to 45 givens. One given of every third is overwritten, which mostly leaves no solution.
std::vector<Digits> random_puzzles(std::size_t count) {
    std::mt19937 random(1);
    std::array<std::size_t, cell_count> cells{};
    std::iota(cells.begin(), cells.end(), 0);
    std::vector<Digits> puzzles(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Digits solution = random_solution(random);
        std::ranges::shuffle(cells, random);
        for (const std::size_t cell : std::span(cells).first(30 + i % 16)) puzzles[i][cell] = solution[cell];
        if (i % 3 == 0) puzzles[i][cells[0]] = 1 + random() % 9;
    }
    return puzzles;
}

std::vector<Outcome> outcomes_of(const std::vector<Digits>& puzzles, const Cutoff& cutoff = {},
                                 const Form& form = available_forms().front()) {
    std::vector<Outcome> outcomes(puzzles.size());
    search(form, puzzles, outcomes, cutoff);
    return outcomes;
}

std::vector<std::string> corpus_lines(const std::string& name) {
    std::istringstream text(testing::contents(testing::shared_path("corpora/classic/" + name)));
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) {
        if (line.size() >= cell_count && line[0] != '#') lines.push_back(line);
    }
    return lines;
}

std::vector<Digits> corpus(const std::string& name) {
    std::vector<Digits> puzzles;
    for (const std::string& line : corpus_lines(name)) puzzles.push_back(digits_of(line));
    return puzzles;
}

TEST(ClassicKernel, AFullGridIsItsOwnSolutionUnlessTwoCellsAreSwapped) {
    std::mt19937 random(2);
    const Digits grid = random_solution(random);
    ASSERT_TRUE(completes(grid, {}));
    const Outcome outcome = search(grid);
    EXPECT_EQ(outcome.solutions, 1);
    EXPECT_EQ(outcome.first, grid);
    EXPECT_EQ(outcome.guesses, 0);
    for (std::size_t a = 0; a < cell_count; ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            Digits swapped = grid;
            std::swap(swapped[a], swapped[b]);
            ASSERT_EQ(search(swapped).solutions, grid[a] == grid[b] ? 1 : 0) << a << " " << b;
        }
    }
}

TEST(ClassicKernel, EveryClashIsFoundWithoutAGuess) {
    for (std::size_t a = 0; a < cell_count; ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const bool same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
            if (a / 9 != b / 9 && a % 9 != b % 9 && !same_box) continue;
            Digits givens{};
            givens[a] = givens[b] = 1 + (a + b) % 9;
            const Outcome outcome = search(givens, {.guesses = 0});
            ASSERT_EQ(outcome.solutions, 0) << a << " " << b;
            ASSERT_FALSE(outcome.out_of_guesses) << a << " " << b;
        }
    }
}

TEST(ClassicKernel, CountsAsDancingLinksDo) {
    const std::vector<Digits> puzzles = random_puzzles(400);
    const std::vector<Outcome> outcomes = outcomes_of(puzzles);
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
        const Grid grid(Shape(), {puzzles[i].begin(), puzzles[i].end()});
        const Count expected =
            find_clash(grid) ? Count() : dlx::count(Encoding(grid).problem(), {.engine = Engine::links}).count;
        ASSERT_EQ(Count(outcomes[i].solutions), expected) << i;
        ASSERT_TRUE(outcomes[i].solutions == 0 || completes(outcomes[i].first, puzzles[i])) << i;
    }
}

TEST(ClassicKernel, StopsAtTheWantedNumberOfSolutions) {
    for (const std::uint64_t wanted : {1, 2, 17, 1000}) {
        const Outcome outcome = search({}, {.solutions = wanted});
        EXPECT_EQ(outcome.solutions, wanted);
        EXPECT_FALSE(outcome.out_of_guesses);
        EXPECT_TRUE(completes(outcome.first, {}));
    }
}

TEST(ClassicKernel, GivesUpOnlyWhenAnotherGuessIsNeeded) {
    const Outcome endless = search({}, {.guesses = 5000});
    EXPECT_TRUE(endless.out_of_guesses);
    EXPECT_EQ(endless.guesses, 5000);
    EXPECT_GT(endless.solutions, 0);

    for (const Digits& puzzle : random_puzzles(50)) {
        const Outcome whole = search(puzzle);
        const Outcome exact = search(puzzle, {.guesses = whole.guesses});
        EXPECT_FALSE(exact.out_of_guesses);
        EXPECT_EQ(exact.solutions, whole.solutions);
        EXPECT_TRUE(whole.guesses == 0 || search(puzzle, {.guesses = whole.guesses - 1}).out_of_guesses);
    }
}

TEST(ClassicKernel, APuzzleGetsTheSameAnswerInABatchAsAlone) {
    std::vector<Digits> puzzles = random_puzzles(200);
    puzzles.front() = {};
    for (const std::uint64_t wanted : {1, 2, 50}) {
        const std::vector<Outcome> outcomes = outcomes_of(puzzles, {.solutions = wanted});
        for (std::size_t i = 0; i < puzzles.size(); ++i) {
            const Outcome alone = search(puzzles[i], {.solutions = wanted});
            ASSERT_EQ(outcomes[i].solutions, alone.solutions) << i;
            ASSERT_EQ(outcomes[i].first, alone.first) << i;
        }
    }
    EXPECT_TRUE(outcomes_of({}).empty());
}

TEST(ClassicKernel, AllFormsMakeTheSameSearch) {
    const std::vector<Digits> puzzles = random_puzzles(300);
    const std::vector<Outcome> expected = outcomes_of(puzzles, {.solutions = 20}, available_forms().back());
    std::vector forms(available_forms().begin(), available_forms().end());
#ifdef __clang__
    // The width of AVX-512, on any processor. GCC would compare such vectors a lane at a time, in a great deal of code.
    using Wide [[gnu::vector_size(64)]] = DigitSet;
    forms.push_back({"wide", Deductions<Wide>::deduce});
#endif
    for (const Form& form : forms) {
        const std::vector<Outcome> outcomes = outcomes_of(puzzles, {.solutions = 20}, form);
        for (std::size_t i = 0; i < puzzles.size(); ++i) {
            ASSERT_EQ(outcomes[i].solutions, expected[i].solutions) << form.name << " " << i;
            ASSERT_EQ(outcomes[i].first, expected[i].first) << form.name << " " << i;
            ASSERT_EQ(outcomes[i].guesses, expected[i].guesses) << form.name << " " << i;
        }
    }
}

TEST(ClassicKernel, EveryFormSolvesThePublishedProperPuzzles) {
    DLX_REQUIRE_SHARED();
    for (const char* name : {"17-clue-tenth.txt", "top1465.txt", "hardest-1106.txt"}) {
        const std::vector<Digits> puzzles = corpus(name);
        for (const Form& form : available_forms()) {
            const std::vector<Outcome> outcomes = outcomes_of(puzzles, {}, form);
            for (std::size_t i = 0; i < puzzles.size(); ++i) {
                ASSERT_EQ(outcomes[i].solutions, 1) << form.name << " " << name << " " << i;
                ASSERT_TRUE(completes(outcomes[i].first, puzzles[i])) << form.name << " " << name << " " << i;
            }
        }
    }
}

TEST(ClassicKernel, ReproducesThePublishedCounts) {
    DLX_REQUIRE_SHARED();
    for (const std::string& line : corpus_lines("tdoku-tests.txt")) {
        EXPECT_EQ(search(digits_of(line)).solutions, std::stoull(line.substr(cell_count + 1))) << line;
    }
    std::uint64_t total = 0;
    for (const Outcome& outcome : outcomes_of(corpus("serg-fifth.txt"))) total += outcome.solutions;
    EXPECT_EQ(total, 395'631);
}

}  // namespace
}  // namespace dlx::sudoku::classic
