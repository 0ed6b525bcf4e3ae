#include <gmock/gmock.h>

#include <string>
#include <tuple>
#include <vector>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::_;
using ::testing::AllOf;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string three_in_two = "p q \"r\" | x y\np x\np y\nq x\nq y\n\"r\" x\n\"r\" y\n";
const std::string clashing_colours = "a b c | x\na x:1\nb x:2\nb x:3\nc x:1\n";

TEST(WhyCommand, TellsItsOutcomesApart) {
    EXPECT_EQ(run("dlx why", "a b\na b\n"), answered("there is a solution\n"));
    EXPECT_THAT(
        run("dlx why", three_in_two),
        FieldsAre(1, StartsWith("no solution: p, q and \"r\" must be covered 3 times, but x and y allow at most 2\n"),
                  ""));
    EXPECT_THAT(run("dlx why --json", three_in_two).out,
                HasSubstr(R"("argument":{"groups":[{"number":1,"items":["p","q","\"r\""]},)"
                          R"({"number":-1,"items":["x","y"]}],"needed":3,"possible":2})"));
    EXPECT_THAT(run("dlx why --json", clashing_colours), FieldsAre(1, HasSubstr(R"("minimal":true)"), ""));
    EXPECT_THAT(run("dlx why --work-limit 0", three_in_two),
                FieldsAre(3, StartsWith("| incomplete"), HasSubstr("not known")));
}

TEST(WhyCommand, SavesACertificateOnlyForAnArgument) {
    const Sandbox sandbox;
    sandbox.write("p.dlx", three_in_two);
    EXPECT_EQ(sandbox.run("dlx why p.dlx --certificate proof").status, 1);
    EXPECT_THAT(sandbox.run("dlx why --certificate proof", clashing_colours),
                FieldsAre(1, HasSubstr("minimal"), HasSubstr("not a counting argument")));
    EXPECT_EQ(sandbox.run("dlx check p.dlx --certificate proof"), answered("valid: there is no solution\n"));
    EXPECT_EQ(sandbox.run("dlx why p.dlx --certificate - --output reason | dlx check p.dlx --certificate - --json"),
              answered("{\"valid\":true}\n"));
    EXPECT_THAT(sandbox.run("dlx check - --certificate proof", three_in_two + "p\n"),
                FieldsAre(1, StartsWith("invalid"), ""));
    EXPECT_THAT(sandbox.run("dlx check - --certificate proof", "p q\np\n"), FieldsAre(1, HasSubstr("has no item"), ""));
    EXPECT_EQ(sandbox.run("dlx check - --certificate proof --forbid p", three_in_two + "p\n").status, 0);
    EXPECT_EQ(sandbox.run("dlx why p.dlx --certificate p.dlx").status, 2);
}

TEST(WhyCommand, ConfirmsCertificatesOfVersion1) {
    const auto check = [](const std::string& name) {
        return run(R"(cd "$SOURCE"; dlx check puzzles/cover/)" + name +
                   ".dlx --certificate tests/apps/cover/certificates/" + name + ".txt");
    };
    EXPECT_EQ(check("short-staffed"), answered("valid: there is no solution\n"));
    EXPECT_EQ(check("no-solution"), answered("valid: there is no solution\n"));
}

TEST(WhyCommand, MarksASetThatMayNotBeMinimal) {
    // An odd ring of bits, each unlike the next. It is refuted at once, but every link is needed.
    std::string items, bits, options;
    const auto add_link = [&](const std::string& here, const std::string& next) {
        items += "v" + here + " ";
        bits += " x" + here;
        options += "v" + here + " x" + here + ":0 x" + next + ":1\nv" + here + " x" + here + ":1 x" + next + ":0\n";
    };
    for (int link = 0; link < 101; ++link) add_link(std::to_string(link), std::to_string((link + 1) % 101));
    EXPECT_THAT(
        run("dlx why --work-limit 50", items + "|" + bits + "\n" + options),
        FieldsAre(3, AllOf(StartsWith("no solution"), HasSubstr("| incomplete")), HasSubstr("may not be minimal")));
}

TEST(WhyCommand, ReadsCertificatesAsTypedAndNamesTheirFaults) {
    const auto check = [](const std::string& text) {
        return run(R"(dlx check "$SOURCE/puzzles/cover/no-solution.dlx" --certificate -)", text);
    };
    EXPECT_EQ(check("\xEF\xBB\xBF| mine\r\ndlx-certificate 1\r\n\r\n +1 :a\tb\r\n-1: c\r\nmodulus 2").status, 0);
    EXPECT_THAT(check("dlx-certificate 1\n"), FieldsAre(1, _, ""));
    EXPECT_THAT(check("dlx-certificate 1\nmodulus 3\n1: a b c\n"), FieldsAre(1, HasSubstr("'a b' sums to 2"), ""));
    for (const auto& [text, line, cause] : std::vector<std::tuple<std::string, std::string, std::string>>{
             {"", "1", "empty"},
             {"a b\n", "1", "not a certificate"},
             {"dlx-certificate 2\n", "1", "newer dlx"},
             {"dlx-certificate 1\nmodulus 1\n", "2", "from 2"},
             {"dlx-certificate 1\n1 a\n", "2", "a colon"},
             {"dlx-certificate 1\n3000000000: a\n", "2", "whole number"},
             {"dlx-certificate 1\n1: a\n2: a\n", "3", "a number already"}}) {
        EXPECT_THAT(check(text), FieldsAre(2, "", AllOf(StartsWith("<stdin>:" + line + ":"), HasSubstr(cause))));
    }
}

}  // namespace
}  // namespace dlx::testing
