#include <gmock/gmock.h>

#include <algorithm>

#include "common/json.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

const std::string clashing = "2 2\n1 1 3\n1 2 3\n";

/// Its first row repeats a digit, which costs more than any bound can show, so the search never ends by itself.
const std::string endless = "6 2\n1 1 3\n1 36 3\n";

TEST(SudokuFill, PrintsTheContestsLayoutAndAnHonestReport) {
    const Outcome outcome = run("dlx sudoku fill --stats", clashing);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, MatchesRegex("3 3 [1-4] [1-4]\n([1-4] [1-4] [1-4] [1-4]\n){3}"));
    EXPECT_THAT(outcome.err,
                MatchesRegex("penalty: +3\nrows: +1\ncolumns: +1\nboxes: +1\nbound: +3\noptimal: +yes\n.*"));
    EXPECT_THAT(run("dlx sudoku fill --stats --work-limit 9999", endless).err, HasSubstr("not proved"));
}

TEST(SudokuFill, ReadsOtherFormsAndWritesJson) {
    const Json answer = Json::parse(run("dlx sudoku fill --json", "11" + std::string(34, '.')).out);
    EXPECT_EQ(answer.at("status").text(), "solved");
    EXPECT_EQ(answer.at("penalty").integer(), 3);
    ASSERT_EQ(answer.at("grid").elements().size(), 6);
    EXPECT_EQ(answer.at("grid").elements()[0].elements().at(1).integer(), 1);
    EXPECT_EQ(answer.at("grid").elements()[5].elements().size(), 6);
}

TEST(SudokuFill, RepeatsExactlyUnderAWorkLimit) {
    const std::string line = "dlx sudoku fill --work-limit 50000 --seed ";
    EXPECT_EQ(run(line + "1", endless), run(line + "1", endless));
    EXPECT_NE(run(line + "1", endless), run(line + "2", endless));
}

TEST(SudokuFill, AnswersAtItsDeadlineAndWhenInterrupted) {
    const Outcome late = run("dlx sudoku fill --time-limit 0.01", endless);
    EXPECT_EQ(late.status, 0);
    EXPECT_EQ(std::ranges::count(late.out, '\n'), 36);

    const Outcome stopped =
        run("timeout --foreground --preserve-status -s INT 1 dlx sudoku fill --time-limit 600 --threads 1", endless);
    EXPECT_EQ(stopped.status, 3);
    EXPECT_EQ(std::ranges::count(stopped.out, '\n'), 36);
    EXPECT_THAT(stopped.err, HasSubstr("best grid so far"));
}

TEST(SudokuFill, MapsThePenalty) {
    const Sandbox sandbox;
    EXPECT_EQ(sandbox.run("dlx sudoku fill --svg map.svg --output grid.txt", clashing), Outcome());
    EXPECT_THAT(sandbox.read("grid.txt"), StartsWith("3 3 "));
    EXPECT_THAT(sandbox.read("map.svg"),
                AllOf(StartsWith("<svg"), HasSubstr("Penalty 3 "), HasSubstr("2 among the givens")));
}

}  // namespace
}  // namespace dlx::testing
