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

TEST(Tile, CountsButDoesNotWriteOutTooManyPlacements) {
    const std::string puzzle = "board 150x150\npiece A 50x50 9";
    EXPECT_EQ(run("dlx tile --count", puzzle).out, "1\n");
    for (const std::string question : {"--export", "--sample 1", "--count --shard 1/2"})
        EXPECT_THAT(run("dlx tile " + question, puzzle).err, StartsWith("<stdin>: too large to write out")) << question;
}

TEST(Tile, KeepsNamesAsTextInPicturesAndJson) {
    const Sandbox sandbox;
    EXPECT_THAT(sandbox.run("dlx tile --json --svg a.svg", "board 1x2\npiece <\"& 1x2").out,
                StartsWith(R"({"tiles":[{"piece":"<\"&","cells":[[1,1],[1,2]]}]})"));
    EXPECT_THAT(sandbox.run("dlx tile --svg - --output text", "board 1x2\npiece \xEF\xBF\xBE 1x2").out,
                HasSubstr(">?</text>"));
    EXPECT_THAT(sandbox.read("a.svg"), HasSubstr(">&#60;&#34;&#38;</text>"));
}

TEST(Tile, PrintsHexagonsAndTriangles) {
    EXPECT_EQ(run("dlx tile --grid hex", "board triangle 2\npiece T\n #\n# #"), answered(" T\nT T\n"));
    EXPECT_EQ(run("dlx tile --grid triangle --board 'triangle 2'", "piece T\n ^\n^v^"),
              answered("  /T\\\n/T\\T/T\\\n"));
}

TEST(Tile, CountsEachBoardOfAFamily) {
    const std::string puzzle = "board\na b c\npiece D 1x2\ngroup g = a b c";
    EXPECT_EQ(run("dlx tile --each", puzzle), answered("a 1\nb 0\nc 1\n| total 2\n"));
    EXPECT_EQ(run("dlx tile --open c", puzzle), answered("D D c\n"));
    EXPECT_THAT(run("dlx tile --each --json", puzzle).out, StartsWith("{\"open\":[\"a\"],\"count\":\"1\"}\n"));
    const Outcome stopped =
        run(R"(dlx tile "$SOURCE/puzzles/tile/calendar.txt" --each --work-limit 30000 --threads 1)");
    EXPECT_EQ(stopped.status, 3);
    EXPECT_THAT(stopped.out, StartsWith("Jan,1 64\n| incomplete: "));
}

TEST(Tile, DrawsTheColouringThatRulesOutATiling) {
    const Sandbox sandbox;
    const Outcome outcome = sandbox.run("dlx tile --svg why.svg --json", ".###\n####\n####\n###.\npiece D 1x2 any");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("\n1  -1 1  -1\n"));
    EXPECT_THAT(outcome.out, HasSubstr(R"("colouring":[{"cell":[1,2],"number":1},)"));
    EXPECT_THAT(sandbox.read("why.svg"), HasSubstr(">-1</text>"));
}

const std::string soma_cube = "dlx tile --board 3x3x3 --pieces soma ";

TEST(Tile, SplitsIntoShardsThatMerge) {
    const auto merged = [](const std::string& flags) {
        return run("for i in 1 2 3; do " + soma_cube + flags + " --shard $i/3 --json | tail -n 1; done | dlx merge");
    };
    EXPECT_EQ(merged("--count").out, "11520\n");
    EXPECT_EQ(merged("--count --distinct").out, "240\n");
    EXPECT_EQ(merged("--all --distinct").out, "240\n");
    EXPECT_EQ(merged("--count $([ $i = 2 ] && echo --distinct)").status, 2);
}

TEST(Tile, ResumesFromACheckpoint) {
    for (const std::string flags : {"--count", "--count --distinct", "--all --distinct", "--max 900"}) {
        const Sandbox sandbox;
        const std::string command = soma_cube + flags + " --threads 1 --checkpoint saved --output answer";
        ASSERT_EQ(sandbox.run(command + " --work-limit 200").status, 3) << flags;
        sandbox.run(command + " --work-limit 200");
        ASSERT_EQ(sandbox.run(command).status, 0) << flags;
        if (flags.starts_with("--max")) {
            EXPECT_EQ(sandbox.run("grep -c '^$' answer").out, "899\n");
        } else {
            EXPECT_EQ(sandbox.run("sort answer").out, run(soma_cube + flags + " | sort").out) << flags;
        }
    }
}

TEST(Tile, GoesOnFromStoredFiles) {
    const Sandbox sandbox;
    sandbox.run(R"(cp "$SOURCE"/tests/apps/tile/* .)");
    EXPECT_EQ(sandbox.run(soma_cube + "--count --checkpoint count-1.checkpoint").out, "11520\n");
    EXPECT_EQ(sandbox.run(soma_cube + "--count --distinct --checkpoint distinct-1.checkpoint").out, "240\n");
    EXPECT_EQ(sandbox.run(soma_cube + "--count --shard 2/2 --json | dlx merge shard-1.json -").out, "11520\n");
}

TEST(Tile, EstimatesAndSamples) {
    EXPECT_THAT(run(soma_cube + "--count --estimate --work-limit 1000000").out,
                HasSubstr("solutions: 11520 (measured)"));
    EXPECT_THAT(run(soma_cube + "--all --estimate --work-limit 100").out, HasSubstr(" to "));
    EXPECT_EQ(run("dlx tile --sample 3", "board 1x2\npiece D 1x2"), answered("D D\n\nD D\n\nD D\n"));
    EXPECT_THAT(run(soma_cube + "--estimate").err, HasSubstr("needs --count or --all"));
}

}  // namespace
}  // namespace dlx::testing
