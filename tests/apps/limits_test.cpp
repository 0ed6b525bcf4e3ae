/// Input past a stated limit, and input within the limits that needs more memory or time than there is.

#include <gmock/gmock.h>

#include "cover/problems.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;

TEST(Limits, AreNamedWithoutTakingMemory) {
    const std::vector<std::array<std::string, 3>> cases{
        {"best --format orlib", "100000001 1\n1 1 1\n", "to 100000000"},
        {"best --format orlib", "1 500000001\n1 1 1\n", "to 500000000"},
        {"best --format orlib", "99999999 1\n1 1 1\n", "far more than the file mentions"},
        {"best --format orlib", "1 499999999\n1 1 1\n", "but the file has 1"},
        {"count", std::string(1025, 'a'), "the limit of 1024 bytes"},
        {"count", "4294967296|a\na\n", "up to 4294967295"},
        {"best", "a\na |4000000000000000000\na |-1\n", "more than 4000000000000000000"},
        {"count --shard 1/1000001", "a\na\n", "at most 1000000"},
        {"count --threads 1025", "a\na\n", "to 1024"},
        {"sudoku solve", "65 0\n", "from 2 to 64"},
        {"sudoku solve", std::string(2 << 20, '1'), "longer than 1048576"},
        {"sudoku export", "13 0\n", "over 4000000 candidates"},
        {"sudoku generate --box 64x65", "", "at most 4096 cells"},
        {"tile", "board 1001x1000\npiece D 1x2\n", "the limit is 1000000"},
    };
    for (const auto& [words, input, cause] : cases) {
        const Outcome outcome = run(memory_cap(100) + "dlx " + words, input);
        EXPECT_EQ(outcome.status, 2) << words;
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << words;
    }
}

TEST(Limits, LeaveRoomForAHugeMultiplicity) {
    EXPECT_EQ(run(memory_cap(100) + "dlx partial --threads 1", "4294967295|a\na\n"),
              answered("| uncovered 4294967294\na\n"));
}

TEST(LackOfMemory, IsAClearErrorInEveryCommand) {
    if (memory_cap(1).empty()) GTEST_SKIP() << "a sanitizer cannot start under a memory cap";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"yes a", "count"},
        {"echo 64 0", "sudoku fill"},
        {"echo 12 0", "sudoku target"},
        {"printf 'board 300x300\\npiece D 1x1 any'", "tile --json"},
        {"echo '{\"a\":['; yes '[1],' | head -n 900000; echo 1]}", "merge"},
        {"cat", "count --threads 1000"},
    };
    for (const auto& [source, words] : cases) {
        for (const int megabytes : {40, 60}) {
            const std::string capped = memory_cap(megabytes) + "dlx " + words;
            const Outcome outcome = run(("(" + source).append(") | (" + capped + ")"), queens(12));
            EXPECT_EQ(outcome.status, 3) << words << " in " << megabytes << " MB";
            EXPECT_THAT(outcome.err, HasSubstr("dlx: out of memory")) << words << " in " << megabytes << " MB";
        }
    }
}

TEST(TimeLimit, EndsTheWaitForSilentInput) {
    for (const std::string words : {"count", "tile", "sudoku solve", "sudoku fill"}) {
        EXPECT_THAT(run("mkfifo silent; dlx " + words + " --time-limit 0.01 <>silent"),
                    FieldsAre(3, "", HasSubstr("dlx: ")))
            << words;
    }
}

}  // namespace
}  // namespace dlx::testing
