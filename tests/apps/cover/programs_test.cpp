#include <gmock/gmock.h>

#include <string>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;

constexpr const char* knapsack_program =
    "Maximize\n 5 axe + 4 rope + 2.5 map - 1\nSubject To\n weight: 4 axe + 3 rope + 2 map <= 6\n"
    " some: axe + rope >= 1\nBinary\n axe rope map\nEnd\n";

TEST(ProgramFiles, AreAnsweredInTheirOwnNamesAndSense) {
    const Sandbox box;
    box.write("bag", knapsack_program);
    EXPECT_EQ(box.run("dlx best bag"), answered("| cost 6.5\naxe\nmap\n"));
    EXPECT_EQ(box.run("dlx best bag --forbid axe --better-than 5.45"), answered("| cost 5.5\nrope\nmap\n"));
    EXPECT_EQ(box.run("dlx count bag --force map"), answered("2\n"));
    EXPECT_EQ(box.run("dlx viable bag --force rope"), answered("rope\nmap\n"));
    EXPECT_THAT(box.run("dlx best bag --json").out, HasSubstr(R"("numbers":[1,3],"options":["axe","map"])"));
    EXPECT_EQ(box.run("for n in 1 2; do dlx best bag --shard $n/2 --json; done | dlx merge").out,
              "| cost 6.5\naxe\nmap\n");
    EXPECT_THAT(box.run("dlx export bag --to lp | dlx best").out, HasSubstr("| cost 6.5\nx1\nx3\n"));
}

TEST(ProgramFiles, HaveAnswersThatReadBack) {
    const Sandbox box;
    box.write("bag", knapsack_program);
    EXPECT_EQ(box.run("dlx best bag --top 2 | dlx check bag -"), answered("valid, cost 6.5\nvalid, cost 5.5\n"));
    EXPECT_EQ(box.run("echo rope | dlx best bag --start - --improving | head -2").out, "| cost 3\nrope\n");
    EXPECT_THAT(box.run("printf 'axe\\nrope\\n' | dlx check bag -"), FieldsAre(1, HasSubstr("weight"), ""));
    EXPECT_THAT(box.run("echo tent | dlx check bag -"), FieldsAre(1, HasSubstr("'tent'"), ""));
}

TEST(ProgramFiles, WaiveOnlyTheirRowsOfOnes) {
    const std::string text = "min\n x + y\nst\n a: x = 1\n b: y = 1\n c: y >= 1\n 2 x + 3 y <= 4\nbin\n x y\nend\n";
    EXPECT_EQ(run("dlx partial", text), answered("| uncovered 1\ny\n"));
    EXPECT_THAT(run("dlx best --cover", text), FieldsAre(2, "", HasSubstr("0-1 program")));
}

}  // namespace
}  // namespace dlx::testing
