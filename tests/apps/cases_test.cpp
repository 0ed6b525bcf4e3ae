/// Small inputs on which other solvers have gone wrong. Each test is named for the right behaviour.

#include <gmock/gmock.h>

#include <algorithm>

#include "cover/problems.hpp"
#include "dlx/formats.hpp"
#include "dlx/search.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::AllOf;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

TEST(CoverCases, KeepOptionZero) { EXPECT_EQ(run("dlx solve --all", "a b\nb\na\n"), answered("b\na\n")); }

TEST(CoverCases, LetSecondaryItemsStayUncovered) {
    EXPECT_EQ(run("dlx count", "a b | x\na x\nb x\na\nb\n"), answered("3\n"));
}

TEST(CoverCases, ExplainAZero) { EXPECT_THAT(run("dlx count", "a b\na\n"), FieldsAre(0, "0\n", HasSubstr("'b'"))); }

TEST(CoverCases, KeepIdenticalOptionsApart) { EXPECT_EQ(run("dlx count", "a\na\na\n"), answered("2\n")); }

TEST(CoverCases, HaveTheEmptySolutionWithoutPrimaryItems) {
    EXPECT_EQ(count(Problem()).count, 1);
    EXPECT_THAT(first(Problem()), FieldsAre(Status::solved, Solution(), ::testing::_));
}

TEST(CoverCases, NeverChooseAnOptionWithoutPrimaryItems) {
    EXPECT_THAT(run("dlx count", "a | x\na\nx\n"), FieldsAre(0, "1\n", StartsWith("<stdin>:3: warning: ")));
}

TEST(CoverCases, IndexPastSixteenBits) { EXPECT_EQ(run("yes a | head -n 70001 | dlx count").out, "70000\n"); }

TEST(CoverCases, CountPastSixtyFourBits) {
    EXPECT_EQ(run("(seq -s ' ' 70; seq 70; seq 70) | dlx count"), answered("1180591620717411303424\n"));
}

TEST(CoverCases, NeedNoDeepStack) {
    EXPECT_EQ(run("(seq -s ' ' 200000; seq 200000) | (ulimit -s 1000; dlx count)"), answered("1\n"));
}

TEST(CoverCases, LeaveTheProblemWhole) {
    const Problem problem = read_problem(queens(8)).problem;
    EXPECT_EQ(count(problem).count, 92);
    EXPECT_EQ(count(problem).count, 92);
    EXPECT_EQ(count(problem, {.limits = {.work = 20}}).status, Status::stopped);
    EXPECT_EQ(count(problem).count, 92);
}

TEST(CoverCases, PrintAsManyAsTheyCount) {
    EXPECT_EQ(solutions_in(run("dlx solve --all", queens(8)).out).size(), 92);
    EXPECT_EQ(run("dlx count", queens(8)), answered("92\n"));
}

TEST(CoverCases, GiveTheFirstSolutionWithoutTheRest) {
    Problem problem;
    for (int items = 0; items < 20; ++items) {
        const Item item = problem.add_primary();
        for (int copies = 0; copies < 10; ++copies) problem.add_option({item});
    }
    const Settings briefly{.limits = {.work = 100}};
    EXPECT_EQ(first(problem, briefly).solution.size(), 20);
    const Visitor one = [](std::span<const Option>) { return Next::stop; };
    EXPECT_EQ(for_each(problem, one, briefly).status, Status::solved);
}

TEST(CoverCases, SplitIntoShardsThatAddUp) {
    EXPECT_EQ(
        run("dlx sudoku export >p; for i in $(seq 7); do dlx count p --shard $i/7 --json; done | dlx merge", "2 0"),
        answered("288\n"));
}

TEST(CoverCases, ResumeWithoutRepeating) {
    const Sandbox sandbox;
    sandbox.write("q", queens(8));
    const std::string solve = "dlx solve q --all --checkpoint c --output all";
    EXPECT_EQ(sandbox.run(solve + " --work-limit 200").status, 3);
    EXPECT_THAT(sandbox.run(solve), FieldsAre(0, "", HasSubstr("resuming")));
    EXPECT_EQ(solutions_in(sandbox.read("all")), solutions_in(sandbox.run("dlx solve q --all").out));
}

TEST(CoverCases, TileABoardThatIsLargerThanThePieces) {
    EXPECT_EQ(run("dlx tile --count --spare on", "board 1x3\npiece D 1x2"), answered("2\n"));
}

const std::string full = "123456789456789123789123456234567891567891234891234567345678912678912345912345678\n";

TEST(SudokuCases, NameBothCellsOfAClash) {
    const std::string why =
        "<stdin>:1: no solution: digit 5 is twice in a row: at row 1, column 1 and at row 1, column 5\n";
    for (const std::string& grid : {"5...5" + std::string(76, '.'), "5" + full.substr(1)}) {
        EXPECT_EQ(run("dlx sudoku solve", grid), (Outcome{1, "none\n", why}));
        EXPECT_EQ(run("dlx sudoku count", grid), (Outcome{0, "0\n", why}));
        EXPECT_EQ(run("dlx sudoku target --quiet", grid), answered("-1\n"));
    }
}

TEST(SudokuCases, SurviveACellWithoutCandidates) {
    EXPECT_EQ(run("dlx sudoku count", "123.\n...4\n....\n....\n"), answered("0\n"));
}

TEST(SudokuCases, SeeASecondSolution) {
    EXPECT_EQ(run("dlx sudoku count", ".2.4\n.4.2\n2143\n4321\n"), answered("2\n"));
}

TEST(SudokuCases, CanBeCancelled) {
    // Opening the pipe for writing waits for the command, which by then catches signals.
    const Outcome outcome = run("mkfifo pid grid; (read id <pid; echo " + std::string(81, '.') +
                                " >grid; sleep 0.3; kill -INT $id) & "
                                "sh -c 'echo $$ >pid; exec dlx sudoku count grid'");
    EXPECT_THAT(outcome, FieldsAre(3, MatchesRegex("[0-9]+\n"), HasSubstr("the count is a lower bound")));
}

TEST(SudokuCases, AnswerAFullGridWithItself) {
    EXPECT_EQ(run("dlx sudoku solve", full), answered(full));
    int score = 0;
    for (int row = 0; row < 9; ++row) {
        for (int column = 0; column < 9; ++column) {
            score += (full[9 * row + column] - '0') * (10 - std::max(std::abs(row - 4), std::abs(column - 4)));
        }
    }
    EXPECT_EQ(run("dlx sudoku target", full), answered(std::to_string(score) + "\n"));
}

TEST(RelaxedCases, FillAnEmptyGrid) {
    EXPECT_EQ(run("cat >p; dlx sudoku fill p | dlx sudoku check p -", "2 0\n"), answered("valid, penalty 0\n"));
}

TEST(RelaxedCases, KeepGivensThatClash) {
    EXPECT_EQ(run("cat >p; dlx sudoku fill p | dlx sudoku check p - --relaxed", "2 2\n1 1 3\n1 2 3\n"),
              answered("valid, penalty 3\n"));
}

TEST(RelaxedCases, NameTheLineAndTheCause) {
    for (const auto& [input, message] : {std::pair{"2 2\n1 1 3\n", "1: 2 givens promised, 1 found"},
                                         {"2 1\n5 1 1\n", "2: the row is 5, but must be from 1 to 4"},
                                         {"2 1\n1 1 0\n", "2: the digit is 0, but must be from 1 to 4"},
                                         {"2 2\n1 1 3\n1 1 4\n", "3: row 1, column 1 is given twice"}}) {
        EXPECT_EQ(run("dlx sudoku fill", input), (Outcome{2, "", "<stdin>:" + std::string(message) + "\n"}));
    }
}

TEST(RelaxedCases, DoNotTrustTheirHeader) {
    for (const auto& [input, limit] : {std::pair{"100000 0\n", "from 2 to 64"}, {"30 4000000000\n", "to 810000"}}) {
        EXPECT_THAT(run(memory_cap(50) + "dlx sudoku fill", input),
                    FieldsAre(2, "", AllOf(StartsWith("<stdin>:1: "), HasSubstr(limit))));
    }
}

}  // namespace
}  // namespace dlx::testing
