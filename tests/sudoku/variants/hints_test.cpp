#include "dlx/sudoku/hints.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "../texts.hpp"
#include "dlx/sudoku/candidates.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "dlx/sudoku/generate.hpp"
#include "dlx/sudoku/picture.hpp"
#include "dlx/viable.hpp"
#include "hints/steps.hpp"
#include "random_puzzles.hpp"
#include "support/files.hpp"

namespace dlx::sudoku::random_puzzles {
namespace {

using End = HintsResult::End;

/// `truth` has the digits of every solution.
bool keeps(const HintsResult& result, const std::vector<Placement>& truth) {
    const auto key = [](Placement one) { return std::pair(one.cell, one.digit); };
    return std::ranges::includes(result.candidates, truth, {}, key, key);
}

std::string first_hint(const std::string& text) {
    const Puzzle puzzle = texts::first_of(text);
    const HintsResult result = hints(puzzle.grid, 1, variant_of(puzzle));
    return result.steps.empty() ? result.contradiction : result.steps[0].technique + ": " + result.steps[0].description;
}

/// Pencil marks that take some digits from the cells in these rows and columns.
std::string without(const std::string& digits, const std::string& rows, const std::string& columns) {
    std::string text = "given";
    for (const char row : rows) {
        for (const char column : columns) {
            text += {' ', 'r', row, 'c', column};
            for (char digit = '1'; digit <= '9'; ++digit) {
                if (digits.find(digit) == std::string::npos) text += {' ', digit};
            }
        }
    }
    return text + '\n';
}

TEST(Hints, NameEachPatternByItsItems) {
    EXPECT_EQ(first_hint(without("7", "1", "12345678")), "hidden single: in row 1, 7 fits only r1c9");
    EXPECT_EQ(first_hint("given r1c1 1 2 r1c9 1"), "naked single: r1c1 can only be 2");
    EXPECT_EQ(first_hint(without("5", "13", "123") + without("5", "2", "4567")),
              "locked candidates: in box 1, 5 lies within row 2, so remove 5 from r2c8 and r2c9");
    EXPECT_THAT(
        first_hint("given r1c1 4 7 r1c5 4 7"),
        ::testing::StartsWith("naked pair: in row 1, r1c1 and r1c5 take 4 and 7, so remove 4 and 7 from r1c2, "));
    EXPECT_EQ(
        first_hint(without("12", "1", "2346789")),
        "hidden pair: in row 1, 1 and 2 fit only r1c1 and r1c5, so remove 3, 4, 5, 6, 7, 8 and 9 from r1c1 and r1c5");
    EXPECT_THAT(first_hint(without("3", "15", "2346789")),
                ::testing::StartsWith(
                    "x-wing: in row 1 and row 5, 3 lies within column 1 and column 5, so remove 3 from r2c1"));
    for (const auto& [text, technique] : std::vector<std::pair<std::string, std::string>>{
             {"given r1c1 1 2 r1c4 2 3 r1c7 1 3", "naked triple"},
             {"given r1c1 1 2 r1c4 2 3 r1c7 3 4 r1c8 1 4", "naked quad"},
             {without("123", "1", "235689"), "hidden triple"},
             {without("1234", "1", "23569"), "hidden quad"},
             {without("3", "147", "235689"), "swordfish"},
             {without("3", "23569", "1478"), "jellyfish"},
         }) {
        EXPECT_THAT(first_hint(text), ::testing::StartsWith(technique));
    }
}

TEST(Hints, UseTheRules) {
    EXPECT_EQ(first_hint("cage 15 r1c3 r1c4"),
              "rule: to obey cage 15 r1c3 r1c4, remove 1, 2, 3, 4 and 5 from r1c3 and r1c4");
    EXPECT_EQ(first_hint("anti-knight\ngiven r3c3 1 r4c5 1 2"), "naked single: r4c5 can only be 2");
    EXPECT_EQ(first_hint("thermo r1c1 r2c1\ngiven r1c1 8 9 r2c1 1 2 r9c9 1"),
              "thermo r1c1 r2c1 cannot be obeyed; at least one of these is wrong: the pencil marks of r1c1, the pencil "
              "marks of r2c1, thermo r1c1 r2c1");
    EXPECT_THAT(first_hint("given r1c1 1 2 r1c2 1 r1c3 2"), ::testing::StartsWith("r1c1 has no candidate left; "));
    EXPECT_EQ(first_hint("anti-consecutive\ngiven r1c1 4 5"),
              "rule: to obey anti-consecutive, remove 4 and 5 from r1c2 and r2c1");
}

TEST(Hints, NameAWrongEntryInPlaceOfAStep) {
    const Grid proper = *generate({}).puzzle;
    const Grid solution = *solve(proper).solution;
    EXPECT_TRUE(hints(proper, 1).is_solvable);
    for (const Placement entry : hints(proper, 0).candidates) {
        if (entry.digit == solution.cells()[entry.cell]) continue;
        Grid grid = proper;
        grid.cells()[entry.cell] = entry.digit;
        const HintsResult result = hints(grid, 1);
        ASSERT_EQ(result.end, End::contradiction);
        EXPECT_TRUE(result.steps.empty());
        EXPECT_THAT(result.suspects, ::testing::Contains(entry));
        EXPECT_EQ(result.conflict->givens.cells()[entry.cell], entry.digit);
        EXPECT_EQ(count(result.conflict->givens).count, 0);
    }
}

TEST(Hints, TakeLittleWorkOverLongRulesOnLargeGrids) {
    for (const std::string rules : {"size 16\nx-sum r5 70 -\nskyscraper r1 5 -",
                                    "size 35\nanti-consecutive\nsandwich 50 r3\nskyscraper r1 5 -"}) {
        const Puzzle puzzle = texts::first_of(rules);
        const Variant variant = variant_of(puzzle);
        const Budget budget(Limits{.work = 100'000});
        hinting::Stepper stepper({puzzle.grid.shape(), variant}, budget);
        stepper.start(puzzle.grid);
        // The rule before the skyscraper may have its say first.
        const Option highest = stepper.matrix().option_of({0, static_cast<Digit>(puzzle.grid.side())});
        for (int steps = 0; steps < 2 && stepper.matrix().is_live(highest); ++steps)
            ASSERT_TRUE(stepper.step()) << rules;
        EXPECT_FALSE(stepper.matrix().is_live(highest)) << rules;
    }
}

TEST(Hints, NeverRemoveATrueCandidateUnderRules) {
    Random random(1);
    std::set<End> ends;
    for (int round = 0; round < 300; ++round) {
        const Posed puzzle = mixed_puzzle(random);
        const std::set<Digits> solutions = solutions_of(puzzle);
        const HintsResult result = hints(puzzle.grid, {}, puzzle.variant);
        ends.insert(result.end);
        EXPECT_EQ(result.end == End::contradiction, solutions.empty()) << puzzle;
        EXPECT_TRUE(result.end != End::full || solutions.size() == 1) << puzzle;
        for (const Digits& solution : solutions) {
            std::vector<Placement> truth;
            for (Cell cell = 0; cell < solution.size(); ++cell) truth.push_back({cell, solution[cell]});
            ASSERT_TRUE(keeps(result, truth)) << puzzle;
        }
    }
    EXPECT_EQ(ends, (std::set{End::full, End::stuck, End::contradiction}));
}

std::vector<Placement> true_candidates(const Grid& puzzle) { return candidates(puzzle).candidates; }

TEST(Hints, NeverRemoveATrueCandidateInThePublicCorpora) {
    DLX_REQUIRE_SHARED();
    constexpr std::size_t stride = 1000;
    std::size_t tried = 0;
    for (const auto& file : std::filesystem::directory_iterator(testing::shared_path("corpora/classic"))) {
        std::ifstream in(file.path());
        Reader reader(in);
        Puzzle puzzle;
        for (std::size_t at = 0; reader.next(puzzle); ++at) {
            if (at % stride != 0) continue;
            ASSERT_TRUE(keeps(hints(puzzle.grid, 40), true_candidates(puzzle.grid))) << write_grid(puzzle.grid);
            ++tried;
        }
    }
    EXPECT_GT(tried, 10U);
}

TEST(Hints, FinishGeneratedPuzzlesByEveryGradeOfStep) {
    std::set<Grade> grades;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const Grid puzzle = *generate({}, {.seed = seed}).puzzle;
        const HintsResult result = hints(puzzle);
        ASSERT_EQ(result.end, End::full) << write_grid(puzzle);
        ASSERT_EQ(result.candidates, true_candidates(puzzle)) << write_grid(puzzle);
        for (const Hint& step : result.steps) grades.insert(step.grade);
    }
    EXPECT_THAT(grades,
                ::testing::IsSupersetOf({Grade::wings, Grade::uniqueness, Grade::chains, Grade::forcing_chains}));
}

TEST(Hints, SupposeNoUniquenessOfAPuzzleWithSeveralSolutions) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Grid puzzle = *generate({}, {.seed = seed}).puzzle;
        *std::ranges::find_if(puzzle.cells(), [](Digit digit) { return digit != 0; }) = 0;
        const HintsResult result = hints(puzzle, 45);
        EXPECT_TRUE(result.has_several || result.end == End::enough);
        EXPECT_EQ(std::ranges::count(result.steps, Grade::uniqueness, &Hint::grade), 0);
        ASSERT_TRUE(keeps(result, true_candidates(puzzle))) << write_grid(puzzle);
    }
}

TEST(Hints, HeedMoreOfAConjunctionThanWhichCellsDiffer) {
    const Variant variant{.rules = {{.name = "all-of", .parts = {{"cage", {3}, {0, 30}}, {"odd", {}, {80}}}}}};
    EXPECT_EQ(hints(Grid(), 1, variant).steps.at(0).technique, "rule");
}

TEST(Hints, UseRulesOfTheWholeGridThatAreNotOfPairs) {
    EXPECT_EQ(first_hint("dutch-flatmates\ngiven r1c1 5"),
              "rule: to obey dutch-flatmates, remove 1, 2, 3, 4, 6, 7 and 8 from r2c1");
}

TEST(Hints, NameWingsAndChains) {
    EXPECT_EQ(first_hint("given r1c1 1 2 r1c5 1 3 r5c1 2 3"),
              "xy-wing: the pivot r1c1 is 1 or 2; if it is 2, then r5c1 is 3; if it is 1, then r1c5 is 3; either way "
              "r1c5 or r5c1 is 3, so "
              "remove 3 from r5c5");
    EXPECT_THAT(first_hint(without("3", "1", "2346789") + without("3", "5", "2345789")),
                ::testing::MatchesRegex(
                    "skyscraper: .*either way r1c5 or r5c6 is 3, so remove 3 from r2c6, r3c6, r4c5 and r6c5"));
    EXPECT_EQ(first_hint(without("3", "1", "234789") + without("3", "5", "2346789")),
              "finned x-wing: in row 1 and row 5, 3 lies within column 1 and column 5 unless it is in the fin r1c6, so "
              "remove 3 from r2c5 and r3c5");
    for (const auto& [text, technique] : std::vector<std::pair<std::string, std::string>>{
             {"given r1c1 1 2 3 r1c5 1 3 r2c2 2 3", "xyz-wing"},
             {"given r1c1 1 2 3 4 r1c5 1 4 r1c6 2 4 r2c2 3 4", "wxyz-wing"},
             {without("3", "1", "1345689") + without("3", "1345689", "1"), "two-string kite"},
             {without("3", "13", "13") + without("3", "5", "1345689"), "empty rectangle"},
             {"given r1c1 1 2 r1c5 2 3 r5c5 3 4 r5c9 4 5 r9c9 5 1", "xy-chain"},
             {"given r1c1 1 2 3 r1c5 1 4 r5c1 2 4 r9c1 3 5 r9c5 5 4", "cell forcing chains"},
         }) {
        EXPECT_THAT(first_hint(text), ::testing::StartsWith(technique));
    }
}

TEST(Hints, AddUpTheCagesOfAHouse) {
    const Puzzle puzzle = texts::first_of("cage 20 r1c1 r1c2 r1c3 r1c4\ncage 20 r1c5 r1c6 r1c7 r1c8");
    EXPECT_EQ(hints(puzzle.grid, 1, variant_of(puzzle)).steps.at(0).description,
              "the cages of row 1 leave r1c9 = 5, so remove 1, 2, 3, 4, 6, 7, 8 and 9 from r1c9");
}

TEST(Hints, NeverRemoveATrueCandidateOfAKiller) {
    std::set<Grade> grades;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const Shape shape(2, 3);
        Variant variant{.rules = generate({.shape = shape, .is_killer = true}, {.seed = seed}).cages};
        variant.rules.resize(variant.rules.size() - seed % 3);
        const HintsResult result = hints(Grid(shape), 60, variant);
        ASSERT_TRUE(keeps(result, candidates(Grid(shape), variant).candidates)) << write_rules(variant, shape);
        for (const Hint& step : result.steps) grades.insert(step.grade);
    }
    EXPECT_THAT(grades, ::testing::IsSupersetOf({Grade::sums, Grade::chains}));
}

TEST(Hints, AreDrawnWithTheirWordsAsText) {
    const Grid puzzle = read_grid(texts::classic);
    std::vector<Hint> steps = hints(puzzle, 2).steps;
    steps[1].description = "<b>";
    const std::string picture = to_svg_steps(puzzle, steps);
    EXPECT_THAT(picture, ::testing::HasSubstr(">1. hidden single: in box"));
    EXPECT_THAT(picture, ::testing::HasSubstr(">2. hidden single: &#60;b&#62;<"));
    EXPECT_THAT(to_svg_steps(read_grid("11.............."), {}), ::testing::ContainsRegex("bold\">\n<text"));
    steps[1].removed = {{81, 1}};
    EXPECT_THROW((void)to_svg_steps(puzzle, steps), Error);
}

TEST(Hints, GiveUpTheSearchForASolutionAfterTheSameWork) {
    const Variant variant{.rules = {{"windoku"}}};
    const auto hint = [&] { return hints(Grid(Shape(5, 5)), 1, variant); };
    const HintsResult first = hint();
    EXPECT_FALSE(first.is_solvable);
    EXPECT_EQ(first.statistics.nodes, hint().statistics.nodes);
}

TEST(Hints, StopAtALimit) {
    EXPECT_EQ(hints(read_grid(texts::classic), {}, {}, {.limits = {.time = Seconds(0)}}).end, End::stopped);
    EXPECT_THROW((void)hints(Grid(Shape(6, 6))), Error);
}

TEST(Rate, GradesOnlyProperPuzzles) {
    EXPECT_EQ(rate(read_grid("12.4.4.221434321")).grade, Grade::singles);
    EXPECT_EQ(rate(read_grid("11..............")).status, Status::no_solution);
    const RateResult several = rate(read_grid(".2.4.4.221434321"));
    EXPECT_EQ(several.status, Status::solved);
    EXPECT_EQ(several.grade, std::nullopt);
}

TEST(Rate, GivesGeneratedPuzzlesTheGradeOfTheirHardestHint) {
    for (const Grade grade : {Grade::singles, Grade::locked_candidates, Grade::subsets, Grade::fish, Grade::wings,
                              Grade::uniqueness, Grade::chains, Grade::forcing_chains}) {
        const GenerateResult made = generate({.grade = grade});
        ASSERT_EQ(made.status, Status::solved);
        EXPECT_EQ(count(*made.puzzle).count, 1);
        EXPECT_EQ(rate(*made.puzzle).grade, grade);
        EXPECT_EQ(std::ranges::max(hints(*made.puzzle).steps, {}, &Hint::grade).grade, grade);
    }
    EXPECT_GT(rate(*generate({.grade = Grade::beyond}).puzzle).grade, Grade::fish);
    EXPECT_THROW((void)generate({.grade = Grade::rules}), Error);
}

TEST(Rate, AgreesWithSukakuExplainer) {
    DLX_REQUIRE_SHARED();
    constexpr int stride = 15;
    std::ifstream in(testing::shared_path("corpora/rated/explainer.txt"));
    Reader reader(in);
    int tried = 0, close = 0;
    Puzzle puzzle;
    for (int at = 0; reader.next(puzzle); ++at) {
        if (at % stride != 0) continue;
        ++tried;
        if (std::abs(rate(puzzle.grid).rating.value() - std::stod(puzzle.remark)) < 0.15) ++close;
    }
    EXPECT_GT(tried, 20);
    EXPECT_GE(close, 0.85 * tried);
}

}  // namespace
}  // namespace dlx::sudoku::random_puzzles
