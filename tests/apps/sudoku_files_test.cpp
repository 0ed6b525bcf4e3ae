/// Sudoku files as people hold them, and as the contests' judges sent them.

#include <gmock/gmock.h>

#include <algorithm>

#include "../sudoku/texts.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using namespace sudoku::texts;
using ::testing::AllOf;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string posed = "....8.417...31..........6.2.8.43.5..5.6........3.2.....74.....8.6.9...2......1..5";
const std::string open_marks = times(81, "123456789");

TEST(SudokuFiles, HoldOnePuzzleInEveryFormThatCanBeNamed) {
    const std::string frame = "*-----------*\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"line", posed},
        {"block",
         poured(frame + replaced(banded("|???|???|???|", "|---+---+---|") + "!", "\n!", " ED=7.1/1.2/1.2\n") + frame,
                posed)},
        {"table", "id,puzzle\n1," + posed},
        {"sheet", rows(posed, ",", "")},
        {"markdown",
         poured(times(9, "|   ") + "|\n" + times(9, "|---") + "|\n" + times(9, times(9, "| ? ") + "|\n"), posed, " ")},
        {"triples", triples(posed)},
        {"packed", packed(posed)},
        {"pencil-marks", pencil_marks(posed)},
        {"candidates", candidates(posed, frame + banded("| ? ? ? | ? ? ? | ? ? ? |", "|---+---+---|") + frame)},
        {"hodoku", ":0000:x:" + replaced(posed, "4", "+4") + ":::"},
        {"game", "[Puzzle]\n" + rows(posed) + "[State]\n" + rows("35" + posed.substr(2))},
        {"json", "[\"" + posed + "\"]"},
        {"xml", "<game data=\"" + posed + "\"/>"},
        {"link", "https://example.org/?s=" + replaced(posed, ".", "0") + "&d=3"},
    };
    const Outcome solved = run("dlx sudoku solve", posed);
    ASSERT_THAT(solved.out, StartsWith("359682417"));
    for (const auto& [name, text] : cases) {
        EXPECT_EQ(run("dlx sudoku count", text), answered("1\n")) << name;
        EXPECT_EQ(run("dlx sudoku solve --layout line --format " + name, text), solved) << name;
    }
}

TEST(SudokuFiles, GetAnAnswerForEachPuzzle) {
    const std::string games = R"(<game data="P"/><game data="P"/>)";
    for (const std::string& form : {std::string(R"(["P", "P"])"), games, "<created>2009-09-16</created>" + games}) {
        EXPECT_EQ(run("dlx sudoku count", replaced(form, "P", posed)), answered("1\n1\n")) << form;
    }
    EXPECT_THAT(run("dlx sudoku count", posed + "\nPuzzle is not possible.\n" + posed),
                FieldsAre(2, "1\nerror\n1\n", StartsWith("<stdin>:2: ")));
}

TEST(SudokuFiles, InDoubtAreRefusedWithTheFlagThatSettlesIt) {
    EXPECT_THAT(run("dlx sudoku solve", "0123456789ABCDEF" + std::string(240, '0')).err, HasSubstr("--zero blank"));
    EXPECT_THAT(run("dlx sudoku solve", times(16, "1.....2.........\n")).err, HasSubstr("--format line"));
    EXPECT_THAT(run("dlx sudoku solve", times(7, "1234567\n")).err, HasSubstr("--box"));
}

TEST(PencilMarks, RestrictCandidatesInEveryCommand) {
    const Sandbox sandbox;
    // The one solution has a 3 in the first cell.
    const std::string marks = pencil_marks(posed).replace(0, 9, "12.456789");
    sandbox.write("marks", marks);
    sandbox.write("plain", posed);
    sandbox.write("listed", marks + ":0\n");
    EXPECT_THAT(sandbox.run("dlx sudoku solve marks"), FieldsAre(1, "none\n", ""));
    EXPECT_EQ(sandbox.run("dlx sudoku count plain marks plain"), answered("1\n0\n1\n"));
    EXPECT_EQ(sandbox.run("dlx sudoku target marks"), answered("-1\n"));
    EXPECT_EQ(sandbox.run("dlx sudoku export marks | dlx count").out, "0\n");
    EXPECT_THAT(sandbox.run("dlx sudoku solve plain | dlx sudoku check marks -").out,
                HasSubstr("not among its candidates"));
    EXPECT_THAT(sandbox.run("dlx sudoku fill marks --work-limit 2000 | dlx sudoku check marks - --relaxed").out,
                AllOf(StartsWith("valid"), ::testing::Not(HasSubstr("penalty 0"))));
    EXPECT_EQ(sandbox.run("dlx regress listed").status, 0);
    EXPECT_EQ(run("dlx sudoku fill", std::string(9, '.') + open_marks.substr(9)),
              (Outcome{2, "", "<stdin>:1: row 1, column 1 has no candidate\n"}));
}

TEST(Contests, RelaxedInputIsAStreamOfIntegers) {
    EXPECT_THAT(run("dlx sudoku fill --json", "2\n4\n1 2 1\n2 4 4\n3 3 1\n4 1 3\n").out, HasSubstr(R"("penalty":3,)"));
    EXPECT_THAT(run("dlx sudoku fill --json", "2 2 1 1 1 1 2 2").out, HasSubstr(R"("penalty":0,)"));
}

/// The judge sends its next grid only when it has read a score, and holds the pipe open until it has read both.
TEST(Contests, TargetAnswersWhileItsInputIsOpen) {
    const Sandbox sandbox;
    sandbox.write("first", rows(classic, " ", "0"));
    sandbox.write("second", rows(other, " ", "0"));
    EXPECT_EQ(sandbox.run("mkfifo scores; { exec 3<scores; for grid in first second; do cat $grid; read score <&3; "
                          "echo $score >>judged; done; } | dlx sudoku target --time-limit 60 >scores; cat judged"),
              answered("2829\n2852\n"));
}

TEST(SudokuLists, TakeRulesThatComeAfterAPause) {
    const std::string slowly = "(echo " + classic + "; sleep 0.05; echo anti-king) | ";
    EXPECT_EQ(run(slowly + "dlx sudoku count").out, "0\n");
    EXPECT_EQ(run(slowly + "dlx sudoku export | dlx count").out, "0\n");
}

TEST(SudokuLists, SayInOneLineThatTheyWereStopped) {
    const std::string list = times(500, std::string(81, '.') + "\n");
    for (const std::string line :
         {"dlx sudoku count --work-limit 10", "dlx sudoku count --time-limit 0.2", "dlx sudoku target --work-limit 1",
          "timeout --foreground --preserve-status -s INT 1 dlx sudoku count",
          "dlx sudoku generate --count 100 --givens 17 --work-limit 10"}) {
        const Outcome outcome = run(line + " --threads 2", list);
        EXPECT_EQ(outcome.status, 3) << line;
        EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << line << '\n' << outcome.err;
    }
}

TEST(SudokuLists, KeepToTheTimeLimitWhileTheyAreRead) {
    for (const std::string words : {"solve", "fill", "export", "check /dev/null"}) {
        EXPECT_THAT(run("yes Title | dlx sudoku " + words + " - --time-limit 0.05"),
                    FieldsAre(3, "", HasSubstr("incomplete")))
            << words;
    }
}

}  // namespace
}  // namespace dlx::testing
