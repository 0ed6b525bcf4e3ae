#include <gmock/gmock.h>

#include "cover/problems.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

TEST(Output, ReportsAFullDiskButNotAClosedPipe) {
    EXPECT_THAT(run("dlx --help >/dev/full"), FieldsAre(2, "", HasSubstr("No space left")));
    for (const std::string words :
         {"solve --all", "solve --all --json --threads 3", "sample --max 99999",
          "tile --board 8x8 --pieces 'tetrominoes any' --all", "sudoku generate --count 99999"}) {
        EXPECT_EQ(run("(dlx " + words + "; echo $? >&2) | true", queens(10)).err, "141\n") << words;
    }
}

TEST(Output, NeverOverwritesAnInput) {
    const Sandbox sandbox;
    sandbox.write("p", "a\na\n");
    sandbox.write("prices", "a 2\n");
    sandbox.run("ln -s p soft; ln p hard");
    for (const std::string words : {"count p --output ./p", "count p --output soft", "count hard --output p",
                                    "count --output p <p", "partial p --prices prices --output prices"}) {
        EXPECT_EQ(sandbox.run("dlx " + words).status, 2) << words;
    }
    EXPECT_EQ(sandbox.read("p") + sandbox.read("prices"), "a\na\na 2\n");
}

TEST(Output, ReplacesAFileOnlyWithAWholeAnswer) {
    const Sandbox sandbox;
    sandbox.write("q", queens(9));
    sandbox.write("out", "good\n");
    EXPECT_EQ(sandbox.run("dlx count --output out", "a\nb\n").status, 2);
    EXPECT_EQ(sandbox.run("ulimit -f 8; dlx solve q --all --output out").status, 2);
    EXPECT_EQ(sandbox.run("ls; cat out").out, "out\nq\ngood\n");
    EXPECT_THAT(sandbox.run("dlx count q --work-limit 9 --output out"), FieldsAre(3, "", HasSubstr("out.partial")));
    EXPECT_EQ(sandbox.read("out"), "good\n");
    EXPECT_THAT(sandbox.read("out.partial"), HasSubstr("| incomplete"));

    EXPECT_EQ(sandbox.run("chmod 600 out; ln -s out link; dlx count q --output link; stat -c %a out; cat out").out,
              "600\n352\n");
    EXPECT_EQ(sandbox.run("echo log >log; dlx count q --output /dev/fd/3 3>>log; cat log").out, "log\n352\n");
    EXPECT_EQ(sandbox.run("dlx count q --output /dev/null"), answered(""));
    EXPECT_THAT(sandbox.run("dlx count q --output no/folder").err, StartsWith("no/folder: cannot write"));
}

TEST(Output, KeepsAFileWhenTheInputIsBad) {
    for (const std::string words :
         {"sudoku target absent --output", "sudoku solve --output", "regress absent --junit"}) {
        const Sandbox sandbox;
        sandbox.write("out", "good\n");
        EXPECT_THAT(sandbox.run("dlx " + words + " out", ".2.4.4.221434321\n.2.4.4.22143432\n"),
                    FieldsAre(2, ::testing::_, HasSubstr("out.partial")))
            << words;
        EXPECT_EQ(sandbox.read("out"), "good\n") << words;
    }
}

TEST(Output, MarksAStoppedSudokuInItsFile) {
    EXPECT_THAT(run("dlx sudoku count --work-limit 100 --output out; cat out", "3 0").out,
                MatchesRegex("[0-9]+\n# incomplete: .*"));
}

TEST(Output, NeverMixesTwoOutputs) {
    for (const std::string flags : {"--svg a --output a", "--svg a --output link", "--svg -", "--svg a >a"}) {
        EXPECT_EQ(run("ln -s a link; dlx sudoku solve " + flags, "2 0").status, 2) << flags;
    }
    EXPECT_THAT(run("dlx sudoku solve --svg a >&-; echo $?; ls", "2 0").out, StartsWith("2\n"));
    EXPECT_EQ(run("dlx sudoku solve --output a 2>&-; cat a", "11..............").out, "none\n");
}

TEST(Output, LeavesNothingBehindAfterAHangup) {
    const Outcome outcome =
        run("cat >q; env --default-signal=HUP dlx count q --output out --time-limit 100 & "
            "until [ -e out.tmp$! ] || [ -e out ]; do sleep 0.01; done; kill -HUP $!; wait; ls",
            queens(20));
    EXPECT_THAT(outcome, FieldsAre(0, "out\nq\n", HasSubstr("stopped by a signal")));
}

}  // namespace
}  // namespace dlx::testing
