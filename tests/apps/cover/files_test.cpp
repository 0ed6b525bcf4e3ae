/// The formats as the command reads them, and what it does when a limit passes meanwhile.

#include <gmock/gmock.h>

#include "common/json.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(CoverFiles, AreRecognisedAndCanBeNamed) {
    const std::vector<std::array<std::string, 3>> cases{
        {"miniexact", "< a b > [ x ] a x:r$3; b x:r$4;", "1"},
        {"miniexact", "< a b > a; b", "1"},
        {"miniexact", "< a:1:2 > a; a;", "3"},
        {"miniexact", "p xc 1 0\n1 0\n", "1"},
        {"dlx", "a b |c\na c\nb c\na\nb\n", "3"},
        {"numpy", "[[1 0]\n[0 1]]\n", "1"},
        {"numpy", "[[1, 0], [0, 1]]", "1"},
        {"mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 1\n2 2\n", "1"},
        {"scp", "2 3\n5 6 7\n2 1 2\n2 2 3\n", "5"},
    };
    for (const auto& [format, text, count] : cases) {
        EXPECT_EQ(run("dlx count", text), answered(count + "\n")) << text;
        EXPECT_EQ(run("dlx count --format " + format, text), answered(count + "\n")) << text;
    }
    EXPECT_THAT(run("dlx best", cases[0][1]).out, StartsWith("| cost 7\n"));
}

TEST(CoverFiles, AreCoveredOnlyOnRequest) {
    const std::string triangle = "3 3\n1 2 1 2\n1 2 2 3\n1 2 1 3\n";
    EXPECT_THAT(run("dlx best", triangle), FieldsAre(1, "", HasSubstr("set-covering files look the same")));
    EXPECT_THAT(run("dlx count", triangle), FieldsAre(0, "0\n", HasSubstr("--cover")));
    EXPECT_EQ(run("dlx count --cover", triangle), answered("4\n"));
    EXPECT_EQ(run("dlx count --format rail", triangle), answered("4\n"));
    EXPECT_EQ(run("dlx count --cover", "1,1,0\n0,1,1\n1,0,1\n"), answered("4\n"));
    EXPECT_EQ(run("cat >t; dlx best t --cover | dlx check t - --cover", triangle), answered("valid, cost 2\n"));
}

TEST(CoverFiles, IncludeThePublicCoveringProblems) {
    DLX_REQUIRE_SHARED();
    EXPECT_THAT(run("dlx best " + shell_word(shared_path("corpora/covering/scp41.txt"))).out,
                StartsWith("| cost 429\n"));
}

TEST(CoverFiles, GiveLargeCostsAsTextToo) {
    const Json result = Json::parse(run("dlx best --json", "a\na |-9007199254740993\n").out);
    for (const Json& text :
         {result.at("cost_text"), result.at("bound_text"), result.at("solutions").elements().at(0).at("cost_text")}) {
        EXPECT_EQ(text.text(), "-9007199254740993");
    }
    EXPECT_FALSE(Json::parse(run("dlx best --json", "a\na |5\n").out).has("cost_text"));
}

TEST(CoverFiles, AreNotReadPastALimitOrASignal) {
    for (const std::string words : {"count", "solve", "merge", "regress -"}) {
        EXPECT_THAT(run("yes '| more' | dlx " + words + " --time-limit 0.01"),
                    FieldsAre(3, ::testing::_, HasSubstr("stopped by the time limit")))
            << words;
    }
    // Opening the pipe waits for the command, which catches signals by then.
    EXPECT_THAT(run("mkfifo pipe; dlx count pipe & (kill -INT $!; yes '| more') >pipe 2>&-; wait $!"),
                FieldsAre(3, "", HasSubstr("stopped by a signal")));
}

}  // namespace
}  // namespace dlx::testing
