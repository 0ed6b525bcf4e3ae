#include <gmock/gmock.h>

#include <algorithm>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

const std::string proper = "12.4.4.221434321\n";
const std::string solution = "1234341221434321\n";
const std::string twofold = ".2.4.4.221434321\n";
const std::string two_fives = "5...5" + std::string(76, '.') + "\n";
const std::string empty = std::string(81, '.') + "\n";
const std::string contest =
    "700900001 100005900 000200080 005020003 000000648 413000000 007002090 201060804 080504012\n"
    "000702453 900008000 740005010 195080000 070000025 030579108 000601000 060900001 000000006\n";

TEST(SudokuSolve, WritesEachSolutionAsItsPuzzleWas) {
    EXPECT_EQ(run("dlx sudoku solve", proper + "\n12|.4\n.4|.2\n--+--\n21|43\n43|21\n\n" + proper + proper),
              answered(solution + "\n12|34\n34|12\n--+--\n21|43\n43|21\n\n" + solution + solution));
    EXPECT_EQ(run("dlx sudoku solve --layout numbers", proper), answered("1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n"));
    EXPECT_THAT(run("dlx sudoku solve --layout pretty", proper).out, StartsWith("+-----+-----+\n| 1 2 | 3 4 |\n"));
    EXPECT_THAT(run("dlx sudoku solve --layout line", "5 0\n").out, MatchesRegex("[A-Y]{625}\n"));
    EXPECT_THAT(run("dlx sudoku solve --json", proper).out,
                HasSubstr(R"("line":1,"status":"solved","solution":[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]])"));
}

TEST(SudokuCount, KeepsAnswersAlignedAfterBadInput) {
    const Sandbox sandbox;
    sandbox.write("a", twofold + empty.substr(0, 79) + "1\n" + proper);
    sandbox.write("b", "nothing here\n");
    const Outcome outcome = sandbox.run("dlx sudoku count a missing b -", twofold);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "2\nerror\n1\nerror\nerror\n2\n");
    EXPECT_THAT(outcome.err, AllOf(StartsWith("a:2: the puzzle has 80 cells"), HasSubstr("missing: cannot open"),
                                   HasSubstr("b:1: no puzzle found")));
}

TEST(SudokuCount, ThreadsKeepTheOrderOfTheInput) {
    std::string puzzles;
    std::string counts;
    for (int at = 0; at < 3000; ++at) {
        const bool is_open = at % 7 == 0 || at % 11 == 0;
        puzzles += at % 500 == 1 ? twofold : is_open ? empty : two_fives;
        counts += at % 500 == 1 ? "2\n" : is_open ? "3\n" : "0\n";
    }
    EXPECT_EQ(run("dlx sudoku count --max 3 --threads 4 --quiet", puzzles), answered(counts));
}

TEST(SudokuCount, GivesALowerBoundWhenStopped) {
    const Outcome limited = run("dlx sudoku count --work-limit 1000", empty + twofold);
    EXPECT_EQ(limited.status, 3);
    EXPECT_THAT(limited.out, MatchesRegex("[1-9][0-9]*\n2\n"));
    EXPECT_THAT(limited.err, HasSubstr("<stdin>:1: incomplete: stopped by the work limit; the count is a lower bound"));
    EXPECT_EQ(run("yes " + empty.substr(0, 81) + " | dlx sudoku count --time-limit 0.05").status, 3);
}

TEST(SudokuTarget, ScoresAndShows) {
    EXPECT_EQ(run("dlx sudoku target", contest + empty), answered("2829\n2852\n2906\n"));
    const Sandbox sandbox;
    sandbox.write("weights", "-1 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 10\n");
    EXPECT_EQ(sandbox.run("dlx sudoku target --weights weights --show --svg a.svg", twofold),
              answered("9\n" + solution));
    EXPECT_THAT(sandbox.read("a.svg"), AllOf(StartsWith("<svg"), HasSubstr("Score 9"), HasSubstr("fill-opacity")));
    EXPECT_EQ(sandbox.run("dlx sudoku target --weights weights", empty),
              (Outcome{2, "error\n", "<stdin>:1: there are 16 weights for 81 cells\n"}));
    EXPECT_EQ(sandbox.run("dlx sudoku target --svg b.svg", contest).status, 2);
    EXPECT_FALSE(sandbox.has("b.svg"));
}

TEST(SudokuCheck, JudgesEachAnswer) {
    const Sandbox sandbox;
    sandbox.write("puzzles", twofold + twofold + twofold + twofold);
    EXPECT_EQ(sandbox.run("dlx sudoku check puzzles -", solution + proper + "2134342112434312\n1214341221434321\n"),
              (Outcome{1,
                       "valid, penalty 0\n"
                       "invalid, penalty 9: row 1, column 3 is empty\n"
                       "invalid, penalty 0: row 1, column 2 holds 1, but 2 was given\n"
                       "invalid, penalty 3: digit 1 is twice in a row: at row 1, column 1 and at row 1, column 3\n",
                       ""}));
    EXPECT_EQ(sandbox.run("dlx sudoku check puzzles -", solution),
              (Outcome{2, "valid, penalty 0\n", "puzzles:2: this puzzle has no answer\n"}));
    sandbox.write("mixed", twofold + two_fives + twofold);
    EXPECT_EQ(
        sandbox.run("dlx sudoku solve mixed --quiet | dlx sudoku check mixed -"),
        (Outcome{2, "valid, penalty 0\nerror\nvalid, penalty 0\n", "<stdin>:2: 'none' stands in place of a grid\n"}));
    sandbox.write("contest", contest);
    EXPECT_EQ(sandbox.run("dlx sudoku target contest --show | dlx sudoku check contest -"),
              answered("valid, penalty 0, score 2829\nvalid, penalty 0, score 2852\n"));
    sandbox.write("givens", "2 4\n1 2 1\n2 4 4\n3 3 1\n4 1 3\n");
    EXPECT_EQ(sandbox.run("dlx sudoku check givens - --relaxed", "2 1 3 4\n1 2 4 4\n3 4 1 2\n3 2 4 1\n"),
              answered("valid, penalty 11\n"));
}

TEST(SudokuGenerate, ThreadsChangeNothing) {
    const Outcome one = run("dlx sudoku generate --count 20 --seed 3 --givens 30 --symmetry half-turn --threads 1");
    EXPECT_EQ(std::ranges::count(one.out, '.'), 20 * 51);
    EXPECT_EQ(run("dlx sudoku generate --count 20 --seed 3 --givens 30 --symmetry half-turn --threads 3"), one);
    EXPECT_EQ(run("dlx sudoku count | uniq", one.out), answered("1\n"));
}

TEST(SudokuGenerate, MakesVariants) {
    const Sandbox sandbox;
    sandbox.write("regions", "aaabb\naabbb\nccdde\nccdde\ncdeee\n");
    for (const std::string flags : {"--regions regions", "--diagonal", "--box 3x2"}) {
        sandbox.write("puzzle", sandbox.run("dlx sudoku generate --layout pretty --svg a.svg " + flags).out);
        EXPECT_EQ(sandbox.run("dlx sudoku count puzzle " + flags), answered("1\n")) << flags;
        for (const char* layout : {" --layout line", " --layout numbers", " --layout pretty", " --json"}) {
            const std::string line = "dlx sudoku generate --count 2 " + flags + layout + " | dlx sudoku count";
            EXPECT_EQ(sandbox.run(line), answered("1\n1\n")) << line;
        }
    }
    EXPECT_EQ(sandbox.run("dlx sudoku generate --box 0x3").status, 2);
    EXPECT_EQ(sandbox.run("dlx sudoku generate --givens 17 --work-limit 1000").status, 3);
    EXPECT_THAT(sandbox.run("dlx sudoku generate --givens 17 --work-limit 1000 --count 2"),
                ::testing::FieldsAre(3, "", HasSubstr("puzzle 2")));
}

TEST(SudokuExport, GivesTheSameAnswersThroughTheExactCoverCommands) {
    EXPECT_EQ(run("dlx sudoku export | dlx count", twofold), answered("2\n"));
    EXPECT_EQ(run("dlx sudoku export --diagonal | dlx count", "2 0\n"), answered("48\n"));
    EXPECT_THAT(run("head -1 | dlx sudoku export --target | dlx best --maximize", contest).out,
                StartsWith("| cost 2829\n"));
    EXPECT_THAT(run("dlx sudoku export --relaxed | dlx partial --must 'p*' --overlap", "2 2\n1 1 3\n1 2 3\n").out,
                StartsWith("| uncovered 3\n"));
    EXPECT_EQ(run("dlx sudoku export", contest).status, 2);
}

}  // namespace
}  // namespace dlx::testing
