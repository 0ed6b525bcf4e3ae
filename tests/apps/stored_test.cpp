// What users stored with each release, as the README of each folder lists it.

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

class Stored : public ::testing::Test {
protected:
    [[nodiscard]] bool copy(const std::string& folder) const {
        return sandbox_.run("cp -r " + shell_word(shared_path(folder)) + "/* . && chmod -R u+w .").status == 0;
    }

    void expect_row(const std::string& line, const std::string& result) const {
        EXPECT_THAT(sandbox_.run(line), ::testing::FieldsAre(0, ::testing::StartsWith(result), ::testing::_)) << line;
    }

    void expect_resumed_listing(const std::string& count) const {
        expect_row("dlx solve plain.dlx --all --checkpoint all.checkpoint --output all.txt", "");
        expect_row("dlx check plain.dlx all.txt | grep -c ^valid", count);
        expect_row("awk -v RS= '{ gsub(/\\n/, \",\"); print }' all.txt | sort -u | wc -l", count);
    }

    void expect_merges(const std::string& flags, const std::string& count) const {
        expect_row("dlx merge shard-1.json shard-2.json shard-3.json", count);
        for (const std::string shard : {"1", "2", "3"}) {
            std::string command = "dlx count plain.dlx --json --shard ";
            command.append(shard).append("/3").append(flags).append(" | dlx merge - shard-[!").append(shard);
            expect_row(command + "].json", count);
        }
    }

    Sandbox sandbox_;
};

TEST_F(Stored, ByReleaseOneZero) {
    if (!copy("stored-1.0.0")) GTEST_SKIP() << "../shared/stored-1.0.0 is missing";
    expect_row("dlx count plain.dlx --checkpoint count.checkpoint", "352\n");
    expect_row("dlx count bounded.dlx --checkpoint bounded.checkpoint", "1032\n");
    expect_row("dlx best costs.dlx --checkpoint best.checkpoint", "| cost 3039\n");
    expect_resumed_listing("352\n");
    expect_merges("", "352\n");
    expect_row("dlx regress all.regress", "3 passed\n");
}

TEST_F(Stored, ByReleaseOneOne) {
    if (!copy("stored-1.1.0")) GTEST_SKIP() << "../shared/stored-1.1.0 is missing";
    expect_row("dlx count plain.dlx --checkpoint count.checkpoint", "724\n");
    expect_row("dlx count plain.dlx --shard 2/3 --checkpoint shard.checkpoint --json | dlx merge - shard-[13].json",
               "724\n");
    expect_merges(" --split 2", "724\n");
    expect_resumed_listing("724\n");
    expect_row("dlx tile tiles.txt --count --distinct --checkpoint tiles.checkpoint", "368\n");
    expect_row("dlx check none.dlx --certificate proof.txt", "");
    expect_row("dlx regress cases --compare scoreboard.json >report 2>&1 && grep -o '1 better' report", "1 better\n");
}

}  // namespace
}  // namespace dlx::testing
