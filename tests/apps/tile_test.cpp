#include <gmock/gmock.h>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(Tile, PrintsEveryTiling) {
    EXPECT_EQ(run("dlx tile --all | sort", "###\n#..\npiece D 1x2 2"), answered("D:1 .   .\nD:1 D:2 D:2\n"));
    EXPECT_EQ(run("dlx tile --all --spare on | sort", "board 1x3\npiece D 1x2").out, "\n? D D\nD D ?\n");
    EXPECT_EQ(run("dlx tile", "board 1x1x2\npiece I 1x2").out, "I | I\n");
    EXPECT_EQ(run("dlx tile --board 2x5 --pieces pentominoes:P --spare on --max 3 | grep -c P").out, "6\n");
}

TEST(Tile, SaysWhyThereIsNone) {
    const Outcome outcome = run("dlx tile --board 8x8 --pieces pentominoes");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("--spare on"));
    EXPECT_EQ(run("dlx tile --board 8x8 --pieces pentominoes --count --quiet"), answered("0\n"));
}

TEST(Tile, LetsFlagsOverruleTheFile) {
    const std::string puzzle = "board 2x2\nturn off\npiece D 1x2 any\n";
    EXPECT_EQ(run("dlx tile --count", puzzle).out, "1\n");
    EXPECT_EQ(run("dlx tile --count --turn on --board 2x10", puzzle).out, "89\n");
}

TEST(Tile, ExportsAProblemWithTheSameCount) {
    EXPECT_EQ(run(R"(dlx tile --export "$SOURCE/puzzles/tile/tetrominoes-spare.txt" | dlx count)").out, "52\n");
}

TEST(Tile, MarksAStoppedSearch) {
    const Outcome outcome = run("dlx tile --board 6x10 --pieces pentominoes --count --work-limit 50");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("incomplete"));
    EXPECT_THAT(run("dlx tile --board 6x10 --pieces pentominoes --all --work-limit 50").out,
                HasSubstr("| incomplete: "));
}

TEST(Tile, KeepsToItsTimeLimitOnAHugeBoard) {
    for (const std::string question : {"", "--all", "--count --distinct", "--export"}) {
        const Outcome outcome = run("dlx tile --time-limit 0.05 " + question, "board 1000x1000\npiece D 1x2 any");
        EXPECT_EQ(outcome.status, 3) << question;
        EXPECT_THAT(outcome.err, HasSubstr("stopped by the time limit")) << question;
    }
}

TEST(Tile, RefusesTooManyPlacements) {
    EXPECT_THAT(run("dlx tile", "board 1000x1000\npiece A 100x100").err, StartsWith("<stdin>: too large"));
}

TEST(Tile, KeepsNamesAsTextInPicturesAndJson) {
    const Sandbox sandbox;
    EXPECT_THAT(sandbox.run("dlx tile --json --svg a.svg", "board 1x2\npiece <\"& 1x2").out,
                StartsWith(R"({"tiles":[{"piece":"<\"&","cells":[[1,1],[1,2]]}]})"));
    EXPECT_THAT(sandbox.run("dlx tile --svg - --output text", "board 1x2\npiece \xEF\xBF\xBE 1x2").out,
                HasSubstr(">?</text>"));
    EXPECT_THAT(sandbox.read("a.svg"), HasSubstr(">&#60;&#34;&#38;</text>"));
}

}  // namespace
}  // namespace dlx::testing
