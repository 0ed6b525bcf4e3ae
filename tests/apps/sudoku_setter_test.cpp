#include <gmock/gmock.h>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::MatchesRegex;

const std::string one_and_two = "12.4.4.221434321\n.2.4.4.221434321\n";
const std::string small_killer = "size 4\ncage 3 r1c1 r1c2\ncage 4 r1c1 r2c1\nthermo r2c4 r2c3\ngiven r4c1 4 r1c3 3\n";

TEST(SudokuSetter, EveryCommandTakesRules) {
    const Sandbox sandbox;
    sandbox.write("k", small_killer);
    sandbox.write("k.txt", ".Shape~4x4.Cage~3~R1C1~R1C2.~R1C3_3~R2C1_3~R2C3_2~R3C3_4~R3C2_1:1\n");
    const std::string solution = "1234341221434321\n";
    EXPECT_EQ(sandbox.run("dlx sudoku solve k --all"), answered("1234342121434312\n"));
    EXPECT_EQ(sandbox.run("dlx sudoku export k | dlx count"), sandbox.run("dlx sudoku count k"));
    EXPECT_THAT(sandbox.run("dlx sudoku check k -", solution).out, HasSubstr("thermo r2c4 r2c3"));
    EXPECT_EQ(sandbox.run("dlx sudoku generate --rules k --quiet | dlx sudoku count"), answered("1\n"));
    EXPECT_EQ(sandbox.run("dlx regress k.txt").out, "1 passed\n");
}

TEST(SudokuSetter, CandidatesReadBackWithTheirRules) {
    for (const std::string& puzzle :
         {std::string("size 4\nanti-knight\n"), std::string("size 4\ndiagonal\nr1c1=1\n")}) {
        for (const std::string layout : {"line", "pretty"}) {
            EXPECT_EQ(run("dlx sudoku candidates --layout " + layout + " | dlx sudoku count", puzzle),
                      run("dlx sudoku count", puzzle));
        }
    }
    for (const std::string layout : {"line", "pretty"}) {
        const std::string command = "dlx sudoku candidates --layout " + layout + " | dlx sudoku count";
        EXPECT_EQ(run(command + " --max 1", "diagonal\nr1c1=1\n"), answered("1\n")) << layout;
        // The candidates leave the second 2 open, and only the rule forbids it.
        EXPECT_EQ(run("(dlx sudoku candidates --layout " + layout +
                          "; echo r2c8=2 r8c2=2) | dlx sudoku count --max 1 --format block",
                      "diagonal\nr1c1=1\n")
                      .out,
                  "0\n")
            << layout;
    }
}

TEST(SudokuSetter, GeneratesNoTextThatWouldBeAnotherPuzzle) {
    const Outcome outcome = run("dlx sudoku generate --box 6x6 --diagonal");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("--json"));
}

TEST(SudokuSetter, KeepsAnswersAlignedAndEarnsTheWorstStatus) {
    EXPECT_EQ(run("dlx sudoku rate", one_and_two), answered("singles\nseveral\n"));
    const Outcome outcome = run("dlx sudoku rate", "11..............\n" + one_and_two);
    EXPECT_EQ(outcome.out, "none\nsingles\nseveral\n");
    EXPECT_EQ(outcome.status, 1);
    for (const std::string command : {"candidates", "why", "hint", "rate"}) {
        EXPECT_EQ(run("dlx sudoku " + command, "11..............\n").status, 1) << command;
        EXPECT_EQ(run("dlx sudoku " + command, ".FullRank~R1C1~R1C2\n"),
                  (Outcome{2, "error\n", "<stdin>:1: the rule 'FullRank' is not supported\n"}));
    }
    EXPECT_EQ(run("dlx sudoku candidates --work-limit 1", std::string(81, '.')).status, 3);
}

TEST(SudokuSetter, NotesASecondSolutionOnlyOnATerminal) {
    const Sandbox sandbox;
    if (sandbox.run("script -qec true /dev/null").status != 0) GTEST_SKIP() << "it takes util-linux's script";
    sandbox.write("one", small_killer);
    sandbox.write("two", ".2.4.4.221434321\n");
    const auto on_terminal = [&](const std::string& operands) {
        return sandbox.run("script -qec 'dlx sudoku solve " + operands + " >answer' /dev/null").out;
    };
    EXPECT_THAT(on_terminal("two"), HasSubstr("two:1: the solution is not unique; another differs in these 4 cells:"));
    EXPECT_EQ(sandbox.run("dlx sudoku solve two"), answered(sandbox.read("answer")));
    EXPECT_EQ(on_terminal("two --quiet"), "");
    EXPECT_EQ(on_terminal("one"), "");
}

TEST(SudokuSetter, SaysWhenNoStepIsLeft) {
    EXPECT_THAT(run("dlx sudoku hint", one_and_two).out,
                MatchesRegex("hidden single: [^\n]*\nno step is left[^\n]*\n"));
    EXPECT_EQ(run("dlx sudoku hint", "1234341221434321\n"), answered("solved\n"));
}

TEST(SudokuSetter, SaysFirstThatAGridHasNoSolution) {
    // The 1 in r2c2 clashes with nothing, and there are singles to be had.
    const Outcome outcome = run("dlx sudoku hint", "..3.31..2.4.....\n");
    EXPECT_THAT(outcome.out, MatchesRegex("no solution: the grid cannot be completed; [^\n]*r2c2=1[^\n]*\n"));
    EXPECT_EQ(outcome.status, 1);
}

TEST(SudokuSetter, TellsNoSolutionFromANegativeScore) {
    const Sandbox sandbox;
    sandbox.write("weights", "-1 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n");
    EXPECT_EQ(sandbox.run("dlx sudoku target --weights weights", "1...............\n11..............\n").out,
              "-1\nnone\n");
}

TEST(SudokuSetter, AnswersInJson) {
    EXPECT_THAT(run("dlx sudoku candidates --json", one_and_two).out,
                HasSubstr(R"("candidates":[[[1,3],[2],[1,3],[4]],)"));
    EXPECT_THAT(run("dlx sudoku hint --json", one_and_two).out, HasSubstr(R"("placed":[2,1,3]}],"end":"enough")"));
    EXPECT_THAT(run("dlx sudoku rate --json", one_and_two).out,
                HasSubstr(R"("grade":"singles","technique":"hidden single")"));
    EXPECT_THAT(run("dlx sudoku why --json", small_killer + "given r1c2 1\n").out,
                HasSubstr(R"("conflict":{"givens":[[1,2,1]],"eliminated":[],"rules":["cage 4 r1c1 r2c1"]})"));
}

TEST(SudokuSetter, RatesAndDrawsSteps) {
    const Sandbox sandbox;
    sandbox.write("p", "12.4.4.221434321\n");
    EXPECT_EQ(sandbox.run("dlx sudoku rate --rating", one_and_two), answered("singles 1.2\nseveral\n"));
    EXPECT_THAT(sandbox.run("dlx sudoku rate p --json").out, HasSubstr(R"("rating":1.2,)"));
    EXPECT_EQ(sandbox.run("dlx sudoku hint p --all --svg steps.svg"), sandbox.run("dlx sudoku hint p --all"));
    EXPECT_THAT(sandbox.read("steps.svg"), HasSubstr(">3. hidden single"));
}

TEST(SudokuSetter, GeneratesWhatASetterAsksFor) {
    EXPECT_EQ(run("dlx sudoku generate --killer --box 2x3 --count 2 | dlx sudoku count"), answered("1\n1\n"));
    EXPECT_EQ(run("dlx sudoku generate --rating 4.2 | dlx sudoku rate --rating"), answered("wings 4.2\n"));
    EXPECT_THAT(run("dlx sudoku generate --pattern -", "x...\n..x.\n.x..\n...x\n").out,
                MatchesRegex("[1-4][.]{5}[1-4][.]{2}[1-4][.]{5}[1-4]\n"));
    for (const std::string range : {"hard", "4.25", "5-4", "4-", "-4"}) {
        EXPECT_EQ(run("dlx sudoku generate --rating=" + range).status, 2) << range;
    }
    EXPECT_THAT(run("dlx sudoku why --json", small_killer + "cage 7 r1c3 r1c4\n").out,
                HasSubstr(R"("cage 7 r1c3 r1c4"],"spare_rules_together":[")"));
}

TEST(SudokuSetter, WritesABookletOnlyOfProperPuzzles) {
    const Sandbox sandbox;
    sandbox.write("k", small_killer);
    EXPECT_EQ(sandbox.run("dlx sudoku booklet k - --title 'A & B' --output b.html", "12.4.4.221434321\n"),
              answered(""));
    const std::string html = sandbox.read("b.html");
    EXPECT_THAT(html, ::testing::ContainsRegex("<h1>A &#38; B</h1>.*<b>2</b> <span>singles, 1.2<.*Solutions"));
    EXPECT_EQ(sandbox.run("dlx sudoku booklet --output b.html", one_and_two),
              (Outcome{2, "", "<stdin>:2: a booklet takes puzzles with one solution, and this has several\n"}));
    EXPECT_EQ(sandbox.read("b.html"), html);
}

TEST(SudokuSetter, PrintsARandomSeedThatRepeatsTheRun) {
    const Outcome drawn = run("dlx sudoku generate --seed random --count 2 --quiet");
    ASSERT_THAT(drawn.err, MatchesRegex("dlx: --seed [0-9]+\n"));
    EXPECT_EQ(run("dlx sudoku generate --count 2 " + drawn.err.substr(5)), answered(drawn.out));
}

}  // namespace
}  // namespace dlx::testing
