#include <gmock/gmock.h>

#include "cover/progress.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

const std::string fares = "a b c\na b |5.25\nc |1\na |2.5\nb c |3\nb |9\n";
const std::string cheapest_fares = "| cost 5.5\na |2.5\nb c |3\n";

TEST(CoverAndPack, ChangeEveryPrimaryItem) {
    const std::string triangle = "a b c\na b |1\nb c |2\na c |3\n";
    EXPECT_EQ(run("dlx best --cover", triangle), answered("| cost 3\na b |1\nb c |2\n"));
    EXPECT_EQ(run("dlx best --pack --maximize", triangle), answered("| cost 3\na c |3\n"));
    EXPECT_EQ(run("dlx count --pack", "1:any|a\na\na\n"), answered("3\n"));
    EXPECT_EQ(run("dlx count --pack --cover", triangle).status, 2);
}

TEST(DecimalCosts, AreSpokenInTheUsersUnits) {
    const Sandbox box;
    box.write("fares", fares);
    EXPECT_EQ(box.run("dlx best fares"), answered(cheapest_fares));
    EXPECT_EQ(box.run("dlx best fares | dlx check fares -"), answered("valid, cost 5.5\n"));
    EXPECT_THAT(box.run("dlx best fares --json --better-than 6").out,
                AllOf(HasSubstr(R"("better_than":6,)"), HasSubstr(R"("cost":5.5,"bound":5.5,)")));
    EXPECT_EQ(box.run("dlx best fares --better-than 5.501").status, 0);
    EXPECT_THAT(box.run("dlx best fares --better-than 5.5"), FieldsAre(1, "", HasSubstr("better than 5.5\n")));
    EXPECT_EQ(box.run("dlx best fares --maximize --better-than 12.499").status, 0);
    EXPECT_EQ(box.run("for i in 1 2 3; do dlx best fares --shard $i/3 --json; done | dlx merge"),
              answered(cheapest_fares));
    EXPECT_EQ(box.run("dlx best --json | dlx merge", "a\na |1234567890123456.78\n").out,
              "| cost 1234567890123456.78\na |1234567890123456.78\n");
    box.write("prices", "a 0.125\nb 4\n");
    EXPECT_EQ(box.run("dlx partial fares --with-costs --prices prices"),
              answered("| uncovered 0.125\n| total 3.125\nb c |3\n"));
}

TEST(CostColumnFlag, IsForAMatrix) {
    const std::string sheet = "a,b,cost\n1,0,1\n0,1,0\n";
    EXPECT_EQ(run("dlx best --cost-column cost", sheet), answered("| cost 1\na |1\nb\n"));
    EXPECT_EQ(run("dlx best --cost-column cost --format dlx", sheet).status, 2);
}

TEST(BestCommand, ImprovesOnAStartAndCanStartFromThat) {
    const Sandbox box;
    box.write("fares", fares);
    const Outcome improved = box.run("dlx best fares --improving --start -", "b\nc\na\n");
    EXPECT_THAT(improved.out, AllOf(StartsWith("| cost 12.5\n"), EndsWith("\n\n" + cheapest_fares)));
    EXPECT_EQ(box.run("dlx best fares --improving --start -", improved.out), answered(cheapest_fares));
    EXPECT_THAT(box.run("dlx best fares --start -", "a\nc b a\n"), FieldsAre(2, "", StartsWith("<stdin>:2: ")));
}

TEST(BestCommand, ClaimsNoOptimumWithinAGap) {
    const Sandbox box;
    box.write("fares", fares);
    const std::string start = "a b\nc\n";
    EXPECT_THAT(box.run("dlx best fares --start - --gap 20%", start),
                FieldsAre(0, AllOf(StartsWith("| cost 6.25\n"), HasSubstr("%: no solution costs less than 5")), ""));
    EXPECT_THAT(box.run("dlx best fares --start - --gap 20 --json", start).out,
                AllOf(HasSubstr("within_gap"), Not(HasSubstr("solved"))));
    EXPECT_EQ(box.run("dlx best fares --start - --gap 20 --json | dlx merge", start).status, 2);
    EXPECT_EQ(box.run("dlx best fares --start - --gap 1", start), answered(cheapest_fares));
    for (const std::string flags : {"--gap 101", "--gap nan", "--gap 1 --shard 1/2", "--improving --top 2"}) {
        EXPECT_EQ(box.run("dlx best fares " + flags).status, 2) << flags;
    }
}

TEST(BestCommand, ShowsCostBoundAndGapAsProgress) {
    EXPECT_EQ(app::describe({0, 3, 10, Seconds(1), 250, 200}, 2),
              "0.0% done, cost 2.5, bound 2, gap 20.00%, 10 nodes/s");
    EXPECT_THAT(app::describe({0, 0, 10, Seconds(1), std::nullopt, 7}), HasSubstr("no solution yet, bound 7"));
}

}  // namespace
}  // namespace dlx::testing
