#include <gmock/gmock.h>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;

TEST(ExportCommand, WritesTheSameWhateverTheNames) {
    for (const std::string command : {"dlx export --to cnf", "dlx export --to lp"}) {
        const Outcome plain = run(command, "a b | c\na c:d |2\nb c:d\n");
        EXPECT_EQ(plain.status, 0);
        EXPECT_EQ(run(command, "End <=0 | \\x1\nEnd \\x1:- |2\n<=0 \\x1:-\n"), plain);
    }
}

TEST(ExportCommand, NeedsALanguageThatItKnows) {
    EXPECT_THAT(run("dlx export", "a\na\n"), FieldsAre(2, "", HasSubstr("--to cnf")));
    EXPECT_THAT(run("dlx export --to mps", "a\na\n"), FieldsAre(2, "", HasSubstr("mps")));
}

}  // namespace
}  // namespace dlx::testing
