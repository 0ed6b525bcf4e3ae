#include "dlx/sudoku/generate.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <set>

#include "dlx/sudoku/booklet.hpp"
#include "dlx/sudoku/why.hpp"
#include "random_puzzles.hpp"

namespace dlx::sudoku::random_puzzles {
namespace {

TEST(Generate, FillsJustTheCellsOfAPattern) {
    const Grid pattern = read_pattern(
        "# A frame\r\nx..|x.x|..x\r\n.x.|...|.x.\r\n..x|...|x..\r\n---+---+---\r\nx..|x.x|..x\r\n...|...|...\r\n"
        "x..|x.x|..x\r\n---+---+---\r\n..x|...|x..\r\n.x.|...|.x.\r\nx..|x.x|..x\r\n");
    ASSERT_EQ(pattern.filled_count(), 24U);
    const GenerateResult made = generate({.grade = Grade::subsets, .pattern = pattern});
    ASSERT_EQ(made.status, Status::solved);
    EXPECT_TRUE(std::ranges::equal(made.puzzle->cells(), pattern.cells(),
                                   [](Digit one, Digit other) { return (one == 0) == (other == 0); }));
    EXPECT_EQ(count(*made.puzzle).count, 1);
    EXPECT_EQ(rate(*made.puzzle).grade, Grade::subsets);

    EXPECT_THROW((void)generate({.shape = {2, 2}, .pattern = pattern}), Error);
    EXPECT_THROW((void)generate({.givens = 24, .pattern = pattern}), Error);
    EXPECT_THROW((void)read_pattern("x..x\n.?..\n....\nx..x\n"), ReadError);
}

TEST(Generate, GivesNoPuzzleForAPatternThatHasNone) {
    const GenerateResult made =
        generate({.shape = {2, 2}, .pattern = read_pattern("xxxx\nxxxx\n....\n....\n")}, {.limits = {.work = 2000}});
    EXPECT_EQ(made.status, Status::stopped);
    EXPECT_FALSE(made.puzzle);
}

TEST(Generate, KeepsToARangeOfRatings) {
    for (const RatingRange range : {RatingRange{1.5, 1.5}, {2.6, 3.4}, {4.2, 4.2}, {7, 7.5}}) {
        const GenerateResult made = generate({.ratings = range});
        ASSERT_EQ(made.status, Status::solved);
        EXPECT_THAT(rate(*made.puzzle).rating.value(),
                    ::testing::AllOf(::testing::Ge(range.lowest), ::testing::Le(range.highest)));
    }
    for (const RatingRange range :
         {RatingRange{5, 4}, {0, 1}, {12, 13}, {2, std::numeric_limits<double>::quiet_NaN()}}) {
        EXPECT_THROW((void)generate({.ratings = range}), Error);
    }
}

TEST(Generate, MakesKillersWhoseCagesTileTheGrid) {
    const Shape shape(2, 2);
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const GenerateResult made =
            generate({.shape = shape, .symmetry = Symmetry::half_turn, .is_killer = true}, {.seed = seed});
        ASSERT_EQ(made.status, Status::solved);
        EXPECT_EQ(made.puzzle->filled_count(), 0U);
        EXPECT_EQ(solutions_of({*made.puzzle, {.rules = made.cages}}).size(), 1U);
        EXPECT_LT(made.cages.size(), 12U);
        std::multiset<Cell> caged;
        for (const Rule& cage : made.cages) {
            caged.insert(cage.cells.begin(), cage.cells.end());
            Cells turned;
            for (const Cell cell : cage.cells) turned.insert(turned.begin(), 15 - cell);
            EXPECT_EQ(std::ranges::count(made.cages, turned, &Rule::cells), 1);
        }
        EXPECT_THAT(caged, ::testing::ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    }
    const GenerateResult easy = generate({.shape = {2, 3}, .grade = Grade::rules, .is_killer = true});
    EXPECT_EQ(rate(*easy.puzzle, {.rules = easy.cages}).grade, Grade::rules);
    EXPECT_THROW((void)generate({.givens = 30, .is_killer = true}), Error);
}

TEST(Why, NamesTheRulesThatCanGo) {
    Random random(3);
    int spare = 0, needed = 0;
    for (int round = 0; round < 120; ++round) {
        const Posed puzzle = mixed_puzzle(random);
        const std::set<Digits> solutions = solutions_of(puzzle);
        if (solutions.size() != 1 || puzzle.variant.diagonals) continue;
        const WhyResult result = why(puzzle.grid, puzzle.variant);
        std::vector<Rule> expected;
        for (std::size_t at = 0; at < puzzle.variant.rules.size(); ++at) {
            Posed fewer = puzzle;
            fewer.variant.rules.erase(fewer.variant.rules.begin() + static_cast<std::ptrdiff_t>(at));
            const bool can_go = solutions_of(fewer) == solutions;
            if (can_go) expected.push_back(puzzle.variant.rules[at]);
            ++(can_go ? spare : needed);
        }
        EXPECT_EQ(result.spare_rules, expected) << puzzle;
        Posed thinned = puzzle;
        for (const Rule& rule : result.spare_rules_together)
            thinned.variant.rules.erase(std::ranges::find(thinned.variant.rules, rule));
        EXPECT_EQ(solutions_of(thinned), solutions) << puzzle;
    }
    EXPECT_GT(spare, 5);
    EXPECT_GT(needed, 5);
}

TEST(Booklet, HasThePuzzlesAndThenTheirSolutions) {
    BookletPuzzle puzzle{read_grid("12.4.4.221434321")};
    ASSERT_TRUE(complete(puzzle));
    EXPECT_EQ(puzzle.solution, read_grid("1234341221434321"));
    EXPECT_EQ(puzzle.label, "singles, 1.2");
    puzzle.label = "<i>";
    const std::string html = to_html(std::vector(5, puzzle), {.title = "</title>&", .per_page = 2});
    EXPECT_THAT(html, ::testing::ContainsRegex("Page 3<.*<b>5</b> <span>&#60;i&#62;.*Solutions, page 4<.*<b>5</b>"));
    EXPECT_THAT(html, ::testing::HasSubstr("<title>&#60;/title&#62;&#38;</title>"));
    std::vector mixed(6, puzzle);
    mixed[1].givens = mixed[1].solution = Grid(Shape(4, 4));
    EXPECT_THAT(to_html(mixed), ::testing::ContainsRegex("Page 2<.*<b>2</b>.*Page 3<.*<b>6</b>.*Solutions, page 4<"));
    EXPECT_THROW((void)to_html({}), Error);
    EXPECT_THROW((void)to_html({&puzzle, 1}, {.per_page = 0}), Error);

    puzzle.givens = read_grid(".2.4.4.221434321");
    EXPECT_THROW((void)complete(puzzle), Error);
}

}  // namespace
}  // namespace dlx::sudoku::random_puzzles
