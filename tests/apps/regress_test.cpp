#include <gmock/gmock.h>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(Regress, PassesOurCorpus) {
    const Outcome outcome = run(R"(dlx regress --quiet --case-limit 600 "$SOURCE/puzzles")");
    EXPECT_EQ(outcome, answered("84 passed\n"));
}

TEST(Regress, ReportsInOrderFromManyThreads) {
    std::string corpus;
    std::string expected;
    for (int line = 1; line <= 50; ++line) {
        corpus += ".2.4.4.221434321:3\n";
        expected += "<stdin>:" + std::to_string(line) + ": expected 3, got 2\n";
    }
    EXPECT_EQ(run("dlx regress - --threads 4", corpus), (Outcome{1, expected + "0 passed, 50 failed\n", ""}));
}

TEST(Regress, PassesThePublicCorpora) {
    DLX_REQUIRE_SHARED();
    EXPECT_EQ(
        run(R"(cd "$SOURCE/../shared/corpora" && dlx regress --case-limit 600 classic/tdoku-tests.txt target/scores.txt)"),
        answered("116 passed\n"));
}

const std::string two_ways = ".2.4.4.221434321";
const std::string one_solution = "1234341221434321";
const std::string other_solution = "3214143221434321";

TEST(Regress, NamesTheLineOfEachFailure) {
    const Sandbox sandbox;
    sandbox.write("a b.dlx", "a\na\na\n");
    sandbox.write("m", "dlx-regress 1\ncount a b.dlx = 2\ncount a b.dlx = 3 # wrong\nsolve a b.dlx\ninclude s.txt\n");
    sandbox.write("s.txt", two_ways + ":2\n" + two_ways + ":1\n" + two_ways + ":2:1234341221434312\n");
    EXPECT_EQ(sandbox.run("dlx regress m --junit r.xml"),
              (Outcome{1,
                       "m:3: a b.dlx: expected 3, got 2\n"
                       "m:4: a b.dlx: no expected result, got solved\n"
                       "s.txt:2: expected 1, got 2\n"
                       "s.txt:3: the expected answer is wrong: row 4, column 3 holds 1, but 2 was given\n"
                       "2 passed, 4 failed\n",
                       ""}));
    EXPECT_THAT(sandbox.read("r.xml"), AllOf(HasSubstr(R"(tests="6" failures="4")"), HasSubstr(R"(line="3")")));
    EXPECT_THAT(sandbox.run("dlx regress m --job count --json").out, StartsWith(R"({"passed":1,"failed":1,)"));
    sandbox.write("solver", "");
    for (const std::string flags : {"--junit s.txt", "--job count --junit s.txt", "--job sudoku --output 'a b.dlx'",
                                    "--solver 'sh ./solver' --junit solver"}) {
        EXPECT_THAT(sandbox.run("dlx regress m " + flags).err, HasSubstr("would overwrite")) << flags;
    }
}

TEST(Regress, KeepsAScoreboardAndComparesItWithAnEarlierOne) {
    const Sandbox sandbox;
    sandbox.write("a.in", "2 2\n1 1 3\n1 2 3\n");
    sandbox.write("b.in", "2 0\n");
    sandbox.write("m", "dlx-regress 1\nfill a.in <= 40\nfill b.in <= 40\n");
    const Outcome before = sandbox.run("dlx regress m --json --solver 'echo 3333333333333333' | tee before.json");
    EXPECT_THAT(before.out, AllOf(HasSubstr(R"("scoreboard":{"version":1,"penalty":72,"bound":3,)"),
                                  HasSubstr(R"({"case":"a.in","penalty":36,"bound":3,)")));
    sandbox.write("c.in", "2 0\n");
    sandbox.write("m", "dlx-regress 1\nfill ./a.in <= 40\nfill c.in <= 40\n");
    const Outcome after = sandbox.run("dlx regress m --compare before.json");
    EXPECT_EQ(after.out, "2 passed\n");
    EXPECT_THAT(after.err, AllOf(HasSubstr("-33  a.in\n"), HasSubstr("new  c.in\n"),
                                 EndsWith("-33  in all: 1 better, 0 worse, 0 the same, 1 not scored this time\n")));
    EXPECT_THAT(sandbox.run("dlx regress m --compare before.json --json").out,
                HasSubstr(R"("compared":{"better":1,"worse":0,"same":0,"change":-33})"));
    for (const std::string text : {"", "{}", R"({"scoreboard":{"version":2,"cases":[]}})", R"({"scoreboard":1})"}) {
        sandbox.write("bad.json", text);
        const Outcome refused = sandbox.run("dlx regress m --compare bad.json");
        EXPECT_EQ(refused.status, 2) << text;
        EXPECT_THAT(refused.err, StartsWith("bad.json")) << text;
    }
}

TEST(Regress, RunsTheRestOfADamagedManifest) {
    const Sandbox sandbox;
    sandbox.write("good", "a\na\n");
    sandbox.write("bad", "a\nb\n");
    sandbox.write("m",
                  "dlx-regress 1\ncont good = 1\ncount good = one\ncount bad = 1\ncount lost = 1\ninclude m\n"
                  "include lost\ncount good = 1\n");
    const Outcome outcome = sandbox.run("dlx regress m");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "1 passed, 5 unreadable\n");
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("m:2: there is no job"), HasSubstr("m:3: 'one'"), HasSubstr("m:4: bad:2: "),
                      HasSubstr("m:5: lost: cannot open"), HasSubstr("m:7: there is no lost")));
    EXPECT_THAT(run("dlx regress -", "dlx-regress 2\n").err, StartsWith("<stdin>:1: this release reads"));
}

TEST(Regress, DoesNotGuessWhatANumberMeans) {
    EXPECT_THAT(run("dlx regress -", two_ways + " 2\n").err, HasSubstr("--job sudoku-count"));
    EXPECT_EQ(run("dlx regress - --job sudoku-count", two_ways + " 2\n").out, "1 passed\n");
    const std::string count_last = "s=$(dlx sudoku solve); echo " + two_ways + ":$s:3 | dlx regress -";
    EXPECT_THAT(run(count_last, two_ways).err, HasSubstr("--job sudoku-count"));
    EXPECT_THAT(run(count_last + " --job sudoku-count", two_ways).out, HasSubstr("expected 3, got 2"));
}

TEST(Regress, RecordsWithoutTouchingAnythingElse) {
    const Sandbox sandbox;
    sandbox.write("a", "a\na\n");
    sandbox.write("clash", "2 2\n1 1 3\n1 2 3\n");
    sandbox.write("m",
                  "\xEF\xBB\xBF# mine\r\ndlx-regress 1\r\ncount\ta  # why\r\n\r\ncount a = 7 # was\r\nfill clash\r\n"
                  "fill clash <= 9\r\ninclude s\r\nsolve a =");
    const std::string proper = "." + one_solution.substr(1);
    sandbox.write("s", "# list\n" + proper + " 7.2 hard\n" + proper + ":5:note\n123....4........");
    EXPECT_THAT(sandbox.run("dlx regress m --record").out,
                AllOf(HasSubstr("m:5: a: recorded: expected 7, got 1"), EndsWith("1 passed, 7 recorded\n")));
    EXPECT_EQ(
        sandbox.read("m"),
        "\xEF\xBB\xBF# mine\r\ndlx-regress 1\r\ncount\ta = 1  # why\r\n\r\ncount a = 1 # was\r\nfill clash <= 3\r\n"
        "fill clash <= 9\r\ninclude s\r\nsolve a = solved");
    EXPECT_EQ(sandbox.read("s"),
              "# list\n" + proper + ":1:" + one_solution + " 7.2 hard\n" + proper + ":1:note\n123....4........:0");
    EXPECT_EQ(sandbox.run("dlx regress m --quiet"), answered("8 passed\n"));
}

TEST(Regress, NamesANoBreakSpace) {
    EXPECT_THAT(run("dlx regress -", two_ways + ":2\u00A0\n").err, HasSubstr("no-break space"));
    EXPECT_THAT(run("dlx regress -",
                    "dlx-regress\u00A0"
                    "1\n")
                    .err,
                HasSubstr("no-break space"));
}

TEST(Regress, NeverRaisesACeiling) {
    const Sandbox sandbox;
    sandbox.write("c/1.in", "2 2\n1 1 3\n1 2 3\n");
    sandbox.write("c/1.ans", "2\n");
    EXPECT_THAT(sandbox.run("dlx regress c --record").out, StartsWith("c/1.ans:1: c/1.in: expected at most 2, got 3"));
    EXPECT_EQ(sandbox.read("c/1.ans"), "2\n");
}

TEST(Regress, NeverRecordsOverTheAnswerToAnotherJob) {
    const Sandbox sandbox;
    sandbox.write("1.in", two_ways);
    sandbox.write("1.out", "1234\n3412\n2143\n4321\n");
    sandbox.write("list", two_ways + ":2\n");
    EXPECT_THAT(sandbox.run("dlx regress 1.in --record --job sudoku-count").out, HasSubstr("not recorded"));
    EXPECT_THAT(sandbox.run("dlx regress list --record --job target").out, HasSubstr("not recorded"));
    EXPECT_EQ(sandbox.run("dlx regress 1.in list").out, "2 passed\n");
}

TEST(Regress, RecordsAContestFolder) {
    const Sandbox sandbox;
    sandbox.write("c/1.in", contents(source_path("puzzles/target/example.txt")));
    EXPECT_THAT(sandbox.run("dlx regress c --record").err, HasSubstr("--job"));
    EXPECT_EQ(sandbox.run("dlx regress c --record --job target").status, 0);
    EXPECT_EQ(sandbox.read("c/1.out"), "2860\n");
    EXPECT_EQ(sandbox.run("dlx regress c --solver 'dlx sudoku target --show {}'").out, "1 passed\n");
}

TEST(Regress, PairsInputsWithOutputs) {
    const Sandbox sandbox;
    sandbox.write("a/input1.txt", two_ways);
    sandbox.write("a/output1.txt", one_solution);
    sandbox.write("a/input2.txt", "2 2 1 1 3\n1 2 3\n");
    sandbox.write("a/output2.txt", "3\n");
    sandbox.write("b/input/input00.txt", contents(source_path("puzzles/target/example.txt")));
    sandbox.write("b/output/output00.txt", "2860\r\n");
    EXPECT_EQ(sandbox.run("dlx regress a b --quiet"), answered("3 passed\n"));
    EXPECT_EQ(sandbox.run("dlx regress a/input1.txt"), answered("1 passed\n"));
    EXPECT_EQ(sandbox.run("rm a/output1.txt; dlx regress a").out, "1 passed, 1 unreadable\n");
    EXPECT_EQ(sandbox.run("dlx regress a --job sudoku-count --record >&2; cat a/output1.txt").out, "2\n");
}

TEST(Regress, LeavesOtherFilesCalledInputAsTheyWere) {
    const Sandbox sandbox;
    sandbox.write("input.txt", two_ways + ":2\n" + two_ways + ":2\n");
    sandbox.write("output.txt", "2 passed\n");
    sandbox.write("m.regress", "dlx-regress 1\ninclude input.txt\n");
    EXPECT_EQ(sandbox.run("dlx regress input.txt"), answered("2 passed\n"));
    EXPECT_EQ(sandbox.run("dlx regress ."), answered("2 passed\n"));
}

TEST(Regress, TakesABackslashForASeparatorOnlyIfItMust) {
    const Sandbox sandbox;
    sandbox.write("x/y.dlx", "a\na\n");
    sandbox.write("m", "dlx-regress 1\ncount x\\y.dlx = 2\n");
    EXPECT_THAT(sandbox.run("dlx regress m").out, HasSubstr("x/y.dlx: expected 2, got 1"));
    sandbox.write("x\\y.dlx", "a\na\na\n");
    EXPECT_EQ(sandbox.run("dlx regress m"), answered("1 passed\n"));
}

TEST(Regress, KeepsNoLongListInMemory) {
    // The list is larger than the cap, and its lines cross the borders of what is read at a time.
    const std::string lines = memory_cap(70).empty() ? "200" : "9000";
    const std::string rest = " # " + std::string(9000, 'x') + "\r' | head -n " + lines;
    const std::string wrong = "yes '" + two_ways + ":7" + rest;
    const std::string right = "yes '" + two_ways + ":2" + rest;
    const Sandbox sandbox;
    const std::string capped = "(" + memory_cap(70) + "dlx regress --threads 1 ";
    EXPECT_THAT(sandbox.run(wrong + " | " + capped + "- --json --junit r) | tail -c 80").out,
                EndsWith(R"("line":)" + lines + R"(,"verdict":"failed","message":"expected 7, got 2"}]})" + "\n"));
    EXPECT_EQ(sandbox.run("grep -c '<failure' r").out, lines + "\n");
    EXPECT_EQ(sandbox.run(wrong + " >list; " + capped + "list --record) | tail -n 1").out,
              "0 passed, " + lines + " recorded\n");
    EXPECT_EQ(sandbox.run(right + " | cmp list"), answered(""));
}

Outcome hold(const std::string& solver, const std::string& flags = "") {
    return run("dlx regress - --solver " + shell_word(solver) + flags,
               "puzzle,solution\n" + two_ways + "," + one_solution);
}

TEST(Regress, PassesAnyValidSolution) {
    EXPECT_EQ(hold("echo " + one_solution).out, "1 passed\n");
    EXPECT_EQ(hold("echo " + other_solution + " | fold -w 4").out, "1 passed\n");
    EXPECT_EQ(hold("dlx sudoku solve").out, "1 passed\n");
}

TEST(Regress, FailsASolverThatIsWrongOrCrashes) {
    for (const auto& [solver, message] : std::vector<std::pair<std::string, std::string>>{
             {"cat", "wrong answer: row 1, column 1 is empty"},
             {"echo 1214343221434321", "wrong answer: "},
             {"true", "wrong answer: '' is not a grid"},
             {"echo none", "expected solved, got none"},
             {"kill -ABRT $$", "the solver was killed by signal 6"},
             {"echo " + one_solution + "; echo oops >&2; exit 1", "the solver exited with status 1: 'oops'"},
         }) {
        const Outcome outcome = hold("ulimit -c 0; " + solver);
        EXPECT_EQ(outcome.status, 1) << solver;
        EXPECT_THAT(outcome.out, StartsWith("<stdin>:2: " + message));
    }
}

TEST(Regress, KillsEverythingThatASolverStarted) {
    // The children inherit descriptor 3, so `cat` ends only once they are all gone.
    const Outcome outcome = hold("(sleep 20; echo survived >&3) & sleep 20", " --case-limit 0.1 3>&1 | cat");
    EXPECT_EQ(outcome.out, "<stdin>:2: no answer within 0.1 s\n0 passed, 1 failed\n");
    EXPECT_EQ(hold("sleep 20", " --time-limit 0.1"), (Outcome{3, "0 passed, 1 unfinished\n", ""}));
}

TEST(Regress, JudgesOtherSolversOfExactCover) {
    const auto judge = [](const std::string& job, const std::string& solver) {
        return run(R"(dlx regress "$SOURCE/puzzles" --job )" + job + " --solver " + shell_word(solver));
    };
    for (const std::string job : {"solve", "best", "partial"}) {
        EXPECT_EQ(judge(job, "dlx " + job + " {}").status, 0) << job;
        EXPECT_THAT(judge(job, "dlx " + job + " {} | sed '$d'").out, HasSubstr("wrong answer")) << job;
    }
}

TEST(Regress, KeepsFileNamesAsText) {
    const Sandbox sandbox;
    const std::string name = "$(touch x) '<&\xFF";
    sandbox.write(name + "/1.in", "a\na\n");
    sandbox.write(name + "/1.out", "1\n");
    EXPECT_EQ(
        sandbox.run("TMPDIR=" + shell_word(name) + " dlx regress . --job count --junit r --solver \"dlx count '{}'\"")
            .out,
        "1 passed\n");
    EXPECT_FALSE(sandbox.has("x"));
    EXPECT_THAT(sandbox.read("r"), AllOf(HasSubstr("&#39;&#60;&#38;"), Not(HasSubstr("\xFF"))));
}

}  // namespace
}  // namespace dlx::testing
