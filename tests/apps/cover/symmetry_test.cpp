#include <gmock/gmock.h>

#include <string>

#include "problems.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;

// The ways to pair off the corners of a square, by its sides or by its diagonals.
const std::string corner_pairs = "a b c d\na b |1\nb c |1\nc d |1\na d |1\na c |2\nb d |2\n";

TEST(SymmetryCommand, PrintsGeneratorsThatTheFlagsRead) {
    const Sandbox sandbox;
    EXPECT_EQ(sandbox.run("cat >p; dlx symmetry p >g; head -n 1 g", corner_pairs), answered("| order 8\n"));
    EXPECT_EQ(sandbox.run("dlx count p --symmetries g"), answered("2\n"));
    EXPECT_EQ(sandbox.run("dlx solve p --invariant g"), answered("a c |2\nb d |2\n"));
    EXPECT_EQ(sandbox.run("echo '(a c) (b d)' >h; dlx count p --symmetries h"), answered("3\n"));
    EXPECT_THAT(sandbox.run("echo '(a e)' >h; dlx count p --symmetries h"), FieldsAre(2, "", HasSubstr("h:1: ")));
}

TEST(DistinctFlag, TellsEachSolutionsSymmetries) {
    EXPECT_THAT(run("dlx solve --all --distinct --json", corner_pairs).out,
                ::testing::AllOf(HasSubstr(R"("symmetries":"4")"), HasSubstr(R"("symmetries":"8")")));
    EXPECT_EQ(run("dlx best --top 5 --distinct | grep cost", corner_pairs), answered("| cost 2\n| cost 4\n"));
}

TEST(DistinctFlag, KeepsEachSolutionsSymmetriesInAMerge) {
    const std::string merged =
        run("cat >p; for i in 1 2; do dlx best p --top 5 --distinct --shard $i/2 --json; done | dlx merge --json",
            corner_pairs)
            .out;
    EXPECT_THAT(merged, ::testing::AllOf(HasSubstr(R"("symmetries":"4")"), HasSubstr(R"("symmetries":"8")")));
}

TEST(DistinctFlag, SplitsIntoShardsThatMixWithNoOthers) {
    const Sandbox sandbox;
    sandbox.run("cat >q; for i in 1 2; do dlx count q --distinct --shard $i/2 --json >$i; done", queens(8));
    EXPECT_EQ(sandbox.run("dlx merge 1 2"), answered("12\n"));
    EXPECT_THAT(sandbox.run("dlx count q --shard 2/2 --json >2; dlx merge 1 2"),
                FieldsAre(2, "", HasSubstr("--distinct")));
}

}  // namespace
}  // namespace dlx::testing
