#include <gmock/gmock.h>

#include "commands.hpp"
#include "cover/problems.hpp"
#include "support/flags.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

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
}

TEST(Main, GivesUpOnSilentInputAtTheTimeLimit) {
    EXPECT_THAT(run("mkfifo silent; dlx count --time-limit 0.01 <>silent"),
                FieldsAre(3, "", HasSubstr("waiting for <stdin>")));
}

TEST(Main, ReportsRunningOutOfMemory) {
    const std::string cap = "ulimit -v 100000; ";
    if (run(cap + "dlx --version").status != 0) GTEST_SKIP() << "a sanitizer cannot start under a memory cap";
    EXPECT_THAT(run("yes a | (" + cap + "dlx count)"), FieldsAre(3, "", HasSubstr("dlx: out of memory\n")));
}

TEST(Output, ReportsAFullDiskAndAClosedPipe) {
    EXPECT_THAT(run("dlx --help >/dev/full"), FieldsAre(2, "", HasSubstr("No space left")));
    EXPECT_EQ(run("dlx solve --all | true", queens(12)).err, "<stdout>: cannot write: Broken pipe\n");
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
    EXPECT_EQ(sandbox.run("dlx count q --output /dev/null"), (Outcome{0, "", ""}));
    EXPECT_THAT(sandbox.run("dlx count q --output no/folder").err, StartsWith("no/folder: cannot write"));
}

TEST(Manual, ListsEveryCommandAndFlag) {
    std::string page = contents(DLX_MANUAL_DIR "/dlx.1");
    std::erase(page, '\\');
    for (const app::Command& command : app::commands()) {
        EXPECT_THAT(page, HasSubstr(".SS\n&dlx " + std::string(command.name)));
        for (const app::Flag& flag : command.flags) EXPECT_THAT(page, HasSubstr("--" + std::string(flag.name)));
    }
}

TEST(Manual, CompletesCommandsFlagsAndChoices) {
    const auto complete = [](const std::string& words) {
        return run("bash -s", "source " + shell_word(DLX_MANUAL_DIR "/dlx.bash") + "; COMP_WORDS=(dlx " + words +
                                  "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _dlx dlx \"${COMP_WORDS[-1]}\" "
                                  "\"${COMP_WORDS[-2]}\"; echo ${COMPREPLY[*]}")
            .out;
    };
    EXPECT_EQ(complete("su"), "sudoku\n");
    EXPECT_EQ(complete("sudoku ta"), "target\n");
    EXPECT_EQ(complete("best file --max"), "--maximize\n");
    EXPECT_EQ(complete("count --engine ''"), "auto links bits\n");
    EXPECT_EQ(complete("count --output ''"), "\n");
}

}  // namespace
}  // namespace dlx::testing
