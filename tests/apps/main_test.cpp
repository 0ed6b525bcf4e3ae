#include <gmock/gmock.h>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::MatchesRegex;

TEST(Main, PrintsItsVersion) { EXPECT_THAT(run("dlx --version").out, MatchesRegex("dlx [0-9]+\\.[0-9]+\\.[0-9]+\n")); }

TEST(Main, NamesAnUnknownCommand) {
    EXPECT_EQ(run("dlx slove"), (Outcome{2, "", "dlx: there is no command 'slove'; see 'dlx --help'\n"}));
}

TEST(Main, ReportsAFullDisk) {
    const Outcome outcome = run("dlx --help >/dev/full");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("No space left"));
}

}  // namespace
}  // namespace dlx::testing
