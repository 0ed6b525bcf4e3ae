#include <gmock/gmock.h>

#include "commands.hpp"
#include "support/flags.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;

TEST(Main, PrintsItsVersion) { EXPECT_THAT(run("dlx --version").out, MatchesRegex("dlx [0-9]+\\.[0-9]+\\.[0-9]+\n")); }

TEST(Main, HasHelpWithExamplesForEveryCommand) {
    const std::string overview = run("dlx --help").out;
    for (const app::Command& command : app::commands()) {
        const std::string name(command.name);
        EXPECT_THAT(overview, HasSubstr("  " + name + " "));
        EXPECT_THAT(run("dlx help " + name), FieldsAre(0, HasSubstr("Examples:\n  "), "")) << name;
    }
}

TEST(Main, NamesTheCauseOfBadUsage) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "a command is needed"},
        {"slove", "there is no command 'slove'"},
        {"sudoku", "a subcommand is needed; see 'dlx sudoku --help'"},
        {"count --thread 2", "unrecognised option '--thread'"},
        {"count --threads", "--threads"},
        {"count --threads -1", "--threads takes a whole number from 0 to 1024, not '-1'"},
        {"count --seed 1 --seed 2", "--seed is given more than once"},
        {"count --time-limit 1m", "--time-limit takes a number of seconds"},
        {"count --time-limit nan", "--time-limit takes a number of seconds"},
        {"count --memory-limit 512", "--memory-limit takes a size with its unit"},
        {"count --engine fast", "--engine takes one of auto|links"},
        {"count --estimate --checkpoint c", "--estimate does not go with --checkpoint"},
        {"count a b", "unexpected argument 'b'"},
        {"check a", "ANSWER is missing"},
        {"check - -", "standard input can be read only once"},
        {"partial --prices -", "standard input can be read only once"},
        {"count absent", "absent: cannot open: No such file"},
        {"count .", ".: cannot read: Is a directory"},
        {"count /dev/zero", "/dev/zero:1: this is not UTF-8 text"},
    };
    for (const auto& [words, cause] : cases) {
        EXPECT_THAT(run("dlx " + words, "a\na\n"), FieldsAre(2, "", HasSubstr(cause))) << words;
    }
}

TEST(Main, ReadsSizes) {
    const app::Command command{"test", "", "", "", {app::flag::memory_limit}, {}};
    const auto size = [&](const std::string& text) {
        return app::Arguments(command, std::vector<std::string>{"--memory-limit", text}).bytes("memory-limit");
    };
    EXPECT_EQ(size("0"), 0);
    EXPECT_EQ(size("100B"), 100);
    EXPECT_EQ(size("1.5k"), 1536);
    EXPECT_EQ(size("2GiB"), std::size_t{2} << 30);
}

TEST(Main, KeepsControlCharactersOutOfMessages) {
    EXPECT_EQ(run("dlx count", "a\n\x1b[2J\n").err, "<stdin>:2: unknown item '?[2J'\n");
    EXPECT_THAT(run("echo a >p; dlx check p -", "\x1b[2J\n").out, HasSubstr("'?[2J'"));
}

TEST(Main, NamesCausesThatAreHardToSee) {
    EXPECT_THAT(run("dlx count", "a\na\u00A0\n").err, HasSubstr("'a<no-break space>'"));
    EXPECT_THAT(run("dlx count", "# Mine\na\na\n").err, HasSubstr("a comment starts with |"));
    EXPECT_THAT(run("cat >p; dlx solve p --json | dlx check p -", "a\na\n"),
                FieldsAre(2, "", HasSubstr("without --json")));
    EXPECT_THAT(run("dlx count --shard 1/2 | dlx merge", "a\na\n"), FieldsAre(2, "", HasSubstr("with --json")));
}

}  // namespace
}  // namespace dlx::testing
