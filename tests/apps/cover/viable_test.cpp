#include <gmock/gmock.h>

#include "common/json.hpp"
#include "problems.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;

const std::string two_solutions = "a b c d\na b\nb c\na\nb\nc d\n";

TEST(ViableCommand, PrintsOptionsInInputOrder) {
    EXPECT_EQ(run("dlx viable", two_solutions), answered("a b\na\nb\nc d\n"));
    EXPECT_EQ(run("dlx viable --forced", two_solutions), answered("c d\n"));
    EXPECT_EQ(run("dlx viable --forced --force b", two_solutions), answered("a\nb\nc d\n"));
    EXPECT_THAT(run("dlx viable", "a b\na\n"), FieldsAre(1, "", HasSubstr("no solution")));
}

TEST(ViableCommand, MarksAnIncompleteAnswer) {
    EXPECT_THAT(run("dlx viable --work-limit 30", queens(12)),
                FieldsAre(3, HasSubstr("| incomplete: "), HasSubstr("undecided")));
    const Json json = Json::parse(run("dlx viable --json --work-limit 30", queens(12)).out);
    EXPECT_EQ(json.at("status").text(), "stopped");
    EXPECT_NE(json.at("undecided").dump(), "[]");
}

}  // namespace
}  // namespace dlx::testing
