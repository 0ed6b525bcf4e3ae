#include <gmock/gmock.h>

#include "common/json.hpp"
#include "cover/progress.hpp"
#include "problems.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string small = "a b c\na b |5\nc |1\na |2\nb c |3\nb |9\n";

TEST(Solve, PrintsAllOrSome) {
    EXPECT_THAT(solutions_in(run("dlx solve --all", small).out),
                ElementsAre("a b |5\nc |1", "a |2\nb c |3", "c |1\na |2\nb |9"));
    const Outcome some = run("dlx solve --max 2", small);
    EXPECT_EQ(some.status, 0);
    EXPECT_EQ(solutions_in(some.out).size(), 2);
}

TEST(Solve, ExplainsWhyThereIsNoSolution) {
    EXPECT_THAT(run("dlx solve", "a b\na\n"),
                FieldsAre(1, "", AllOf(StartsWith("<stdin>: no solution"), HasSubstr("'b'"))));
    EXPECT_EQ(run("dlx solve --quiet", "a b\na\n"), (Outcome{1, "", ""}));
}

TEST(Solve, MarksAnIncompleteAnswer) {
    EXPECT_THAT(run("dlx solve --all --work-limit 50", queens(10)),
                FieldsAre(3, HasSubstr("| incomplete: stopped by the work limit"), HasSubstr("incomplete")));
}

TEST(Solve, ForcesAndForbids) {
    EXPECT_EQ(run("dlx solve --all --force 'c b'", small), answered("a |2\nb c |3\n"));
    EXPECT_EQ(run("dlx solve --all --forbid @3 --forbid b", small), answered("a b |5\nc |1\n"));
    EXPECT_THAT(run("dlx solve --force 'a c'", small), FieldsAre(2, "", HasSubstr("there is no option 'a c'")));
    EXPECT_THAT(run("dlx solve --force @6", small), FieldsAre(2, "", HasSubstr("@1 to @5")));
    EXPECT_THAT(run("dlx solve --force a", "a\na\na\n"), FieldsAre(2, "", HasSubstr("several options")));
}

TEST(Solve, PrintsValidJsonWhateverTheNames) {
    const Json json = Json::parse(run("dlx solve --all --json", "\"q\\ \xFF\n\xFF |4\n\"q\\\n").out);
    EXPECT_EQ(json.at("status").text(), "solved");
    EXPECT_EQ(json.at("count").text(), "1");
    EXPECT_EQ(json.at("solutions").dump(),
              "[{\"cost\":4,\"numbers\":[1,2],\"options\":[\"\xEF\xBF\xBD |4\",\"\\\"q\\\\\"]}]");
}

TEST(CountCommand, GetsThePublicCorporaRight) {
    DLX_REQUIRE_SHARED();
    EXPECT_EQ(run("cd " + shell_word(shared_path("corpora/cover")) +
                  "; for file in dodecahedron.txt langford8.txt pyramid.ccxc ex270.txt; do dlx count -- $file; done")
                  .out,
              "300\n150\n64\n448\n");
}

TEST(CountCommand, GivesALowerBoundAtTheTimeLimit) {
    EXPECT_THAT(run("dlx count --time-limit 0.05", queens(30)),
                FieldsAre(3, ::testing::MatchesRegex("[0-9]+\n"), HasSubstr("time limit; the count is a lower bound")));
}

TEST(CountCommand, NamesTheFlagThatSettlesDoubt) {
    EXPECT_THAT(run("dlx count", "1 0\n0 1\n1 1\n"), FieldsAre(0, "2\n", ""));
    EXPECT_THAT(run("dlx count", "1 0\n0 1\n"), FieldsAre(2, "", HasSubstr("--format dlx or --format matrix")));
    EXPECT_EQ(run("dlx count --format matrix", "1 0\n0 1\n"), answered("1\n"));
}

TEST(CountCommand, ReportsStatistics) {
    EXPECT_THAT(run("dlx count --stats --engine links", queens(6)),
                FieldsAre(0, "4\n", StartsWith("items: 34\noptions: 36\nsolutions: 4\nnodes: ")));
}

TEST(BestCommand, PrintsCostsThenOptions) {
    EXPECT_EQ(run("dlx best", small), answered("| cost 5\na |2\nb c |3\n"));
    EXPECT_EQ(run("dlx best --maximize --top 2", small),
              answered("| cost 12\nc |1\na |2\nb |9\n\n| cost 6\na b |5\nc |1\n"));
    EXPECT_THAT(run("dlx best --better-than 5", small), FieldsAre(1, "", HasSubstr("no solution is better than 5")));
    EXPECT_EQ(run("dlx best --better-than -1", "a\na |-2\n"), answered("| cost -2\na |-2\n"));
    EXPECT_EQ(Json::parse(run("dlx best --json", small).out).at("bound").integer(), 5);
}

TEST(PartialCommand, LeavesTheFewestItemsUncovered) {
    const std::string problem = "a b c d e\na b c |100\nc d\n";
    EXPECT_EQ(run("dlx partial", problem), answered("| uncovered 2\na b c |100\n"));
    EXPECT_EQ(run("dlx partial --with-costs", problem), answered("| uncovered 3\n| total 3\nc d\n"));
    EXPECT_EQ(run("dlx partial --must '[dx]'", problem), answered("| uncovered 3\nc d\n"));
    EXPECT_EQ(run("dlx partial --overlap", problem), answered("| uncovered 1\na b c |100\nc d\n"));
    EXPECT_EQ(Json::parse(run("dlx partial --json", problem).out).at("uncovered_items").dump(),
              R"([{"item":"d","times":1},{"item":"e","times":1}])");
    EXPECT_THAT(run("dlx partial --must e", problem), FieldsAre(1, "", HasSubstr("no solution")));
    EXPECT_THAT(run("dlx partial --must 'z*'", problem), FieldsAre(2, "", HasSubstr("no primary item matches")));
}

TEST(PartialCommand, TakesPrices) {
    const Sandbox sandbox;
    sandbox.write("p", "a b c d e | x\na b c\nc d\n");
    for (const std::string prices :
         {"d 7\ne 10\n", "d 7.0\ne 1E+01\n", "Price,Item\n7,d\n10,e\n", "item;price;note\nd;7;\n;;\ne;10;3 nights\n",
          "\xEF\xBB\xBFitem,price\r\n\"d\",7,\r\n\r\n# note\r\ne;\t10"}) {
        EXPECT_EQ(sandbox.run("dlx partial p --prices -", prices), answered("| uncovered 12\nc d\n"));
    }
    for (const std::string prices :
         {"d 7\nz 1\n", "d 7\nx 1\n", "d 7\ne -1\n", "d 7\ne 1.5.2\n", "d 7\ne\n", "d 7\nd 8\n"}) {
        EXPECT_THAT(sandbox.run("dlx partial p --prices -", prices), FieldsAre(2, "", StartsWith("<stdin>:2: ")));
    }
}

TEST(SampleCommand, DrawsSolutionsThatDependOnTheSeed) {
    const Sandbox sandbox;
    sandbox.write("q", queens(8));
    const Outcome drawn = sandbox.run("dlx sample q --max 20 --seed 1");
    EXPECT_EQ(solutions_in(drawn.out).size(), 20);
    EXPECT_EQ(sandbox.run("dlx check q -", drawn.out).status, 0);
    EXPECT_EQ(sandbox.run("dlx sample q --max 20 --seed 1"), drawn);
    EXPECT_NE(sandbox.run("dlx sample q --max 20 --seed 2"), drawn);
    EXPECT_EQ(run("dlx sample", "a b\na\n").status, 1);
}

TEST(CheckCommand, SaysWhyAnAnswerIsWrong) {
    const Sandbox sandbox;
    sandbox.write("p", small);
    const auto check = [&](const std::string& answer) { return sandbox.run("dlx check p -", answer); };
    EXPECT_EQ(check("c b\r\n\r\n  a |2"), answered("valid, cost 5\n"));
    EXPECT_EQ(check("a b\nc\n\na\n"), (Outcome{1, "valid, cost 6\ninvalid: item 'b' is not covered\n", ""}));
    EXPECT_EQ(check("a\na c\n").out, "invalid: line 2, 'a c', is not an option\n");
    EXPECT_EQ(check("a |3\n").out, "invalid: line 1, 'a |3', is not an option\n");
    EXPECT_EQ(check("a\na\n").out, "invalid: line 2, 'a', repeats an option\n");
    EXPECT_EQ(check("| cost 4\na\nb c\n").out, "invalid: the cost is 5, not 4\n");
    EXPECT_EQ(check("").status, 1);
    EXPECT_THAT(check("{\n  \"format\": \"dlx-result\"\n}\n"), FieldsAre(2, "", HasSubstr("this is JSON")));
    EXPECT_EQ(sandbox.run("dlx check p - --json", "a\n").out,
              "{\"valid\":false,\"reason\":\"item 'b' is not covered\"}\n");
}

TEST(CheckCommand, TellsIdenticalOptionsApart) {
    const Sandbox sandbox;
    sandbox.write("p", "2|a | x\na x:red\na x:red\n");
    EXPECT_EQ(sandbox.run("dlx solve p | dlx check p -"), answered("valid\n"));
}

TEST(EstimateFlag, MeasuresAShortSearch) {
    EXPECT_THAT(run("dlx count --estimate --work-limit 100000", queens(8)).out,
                HasSubstr("solutions: 92 (measured)\n"));
}

TEST(EstimateFlag, PredictsALongOne) {
    const Outcome outcome = run("dlx solve --all --estimate --work-limit 20000 --json", queens(14));
    const Json json = Json::parse(outcome.out);
    EXPECT_FALSE(json.at("exact").boolean());
    EXPECT_NEAR(json.at("solutions").at("expected").real(), 365596, 365596 / 2.0);
    EXPECT_THAT(outcome.err, HasSubstr("visiting every solution"));
}

TEST(ProgressLine, GivesTheFractionTheRateAndTheTimeLeft) {
    EXPECT_EQ(app::describe({0.25, 1234, 560'000'000, Seconds(100)}),
              "25.0% done, 1234 solutions, 5.6M nodes/s, 5.0 min left");
    EXPECT_EQ(app::describe({0, 0, 10, Seconds(1)}), "0.0% done, 0 solutions, 10 nodes/s");
    EXPECT_THAT(app::describe({1e-30, 0, 10, Seconds(1)}), HasSubstr("over 1000 years left"));
}

}  // namespace
}  // namespace dlx::testing
