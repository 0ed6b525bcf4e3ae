#include <gmock/gmock.h>

#include <random>

#include "common/json.hpp"
#include "problems.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;

class LongSearch : public ::testing::Test {
protected:
    LongSearch() { sandbox_.write("q", queens(9, true)); }

    Outcome run(const std::string& line, const std::string& input = "") const { return sandbox_.run(line, input); }
    [[nodiscard]] std::string read(const std::string& name) const { return sandbox_.read(name); }

    /// Repeats a command until it is not stopped, and returns how that run went.
    Outcome resume_to_the_end(const std::string& line) const {
        return run("for try in $(seq 200); do " + line + "; s=$?; [ $s = 3 ] || exit $s; done; exit 9");
    }

    [[nodiscard]] std::vector<std::string> all_solutions() const { return solutions_in(run("dlx solve q --all").out); }

    /// Expects a refusal that names `cause` and changes no file.
    void expect_refusal(const std::string& line, const std::string& cause) const {
        const Outcome before = run("cksum *");
        EXPECT_THAT(run(line), FieldsAre(2, "", HasSubstr(cause))) << line;
        EXPECT_EQ(run("cksum *"), before) << line;
    }

    const std::string gather_ = "dlx solve q --all --checkpoint ck --output out";
    Sandbox sandbox_;
};

TEST_F(LongSearch, GathersEachSolutionOnce) {
    ASSERT_EQ(run(gather_ + " --work-limit 500").status, 3);
    EXPECT_EQ(run("ls").out, "ck\nout.partial\nq\n");
    run("echo written after the checkpoint >>out.partial");
    ASSERT_EQ(run(gather_ + " --threads 3 --engine links").status, 0);
    EXPECT_EQ(solutions_in(read("out")), all_solutions());
    EXPECT_EQ(run("ls").out, "out\nq\n");
}

TEST_F(LongSearch, JoinsUpOnStandardOutput) {
    const Outcome outcome = resume_to_the_end("dlx solve q --all --checkpoint ck --work-limit $((try * 300))");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(solutions_in(outcome.out), all_solutions());
}

TEST_F(LongSearch, GathersOneJsonResult) {
    ASSERT_EQ(resume_to_the_end(gather_ + " --json --work-limit $((try * 300))").status, 0);
    EXPECT_EQ(Json::parse(read("out")).at("solutions").elements().size(), 352);
}

TEST_F(LongSearch, CountsMaxOverAllRuns) {
    ASSERT_EQ(resume_to_the_end(gather_ + " --max 200 --work-limit $((try * 200))").status, 0);
    EXPECT_EQ(solutions_in(read("out")).size(), 200);
}

TEST_F(LongSearch, ResumesCountAndBest) {
    ASSERT_EQ(resume_to_the_end("dlx count q --checkpoint ck --output out --work-limit $((try * 300))").status, 0);
    EXPECT_EQ(read("out"), "352\n");
    ASSERT_EQ(resume_to_the_end("dlx best q --top 5 --checkpoint ck --output out --work-limit $((try * 20))").status,
              0);
    EXPECT_EQ(run("grep cost out").out, run("dlx best q --top 5 | grep cost").out);
}

TEST_F(LongSearch, SurvivesKillsAtRandomMoments) {
    sandbox_.write("q", queens(12));
    std::mt19937 random(6);
    for (int round = 0; round < 20 && !sandbox_.has("out"); ++round) {
        run(gather_ + " --checkpoint-interval 0.002 --threads " + std::to_string(1 + random() % 3) + " & sleep 0.0" +
            std::to_string(10 + random() % 15) + (round % 3 == 0 ? "; kill -TERM $!" : "; kill -KILL $!") + "; wait");
    }
    if (!sandbox_.has("out") || sandbox_.has("ck")) {
        ASSERT_EQ(run(gather_).status, 0);
    }
    EXPECT_TRUE(solutions_in(read("out")) == all_solutions());
}

TEST_F(LongSearch, SavesOnASignal) {
    sandbox_.write("q", queens(30));
    // Signals are caught by the time that the lock exists.
    EXPECT_THAT(run("dlx count q --checkpoint ck & until [ -e ck.lock ]; do sleep 0.01; done; kill -INT $!; wait $!"),
                FieldsAre(3, ::testing::_, HasSubstr("stopped by a signal")));
    EXPECT_THAT(run("dlx count q --checkpoint ck --time-limit 0").err, HasSubstr("resuming from ck"));
}

TEST_F(LongSearch, FinishesAfterAKillAroundTheLastRename) {
    for (const std::string name : {"out.partial", "out"}) {
        run("rm -f out; cp \"$SOURCE\"/tests/apps/cover/stored/done-1.checkpoint ck; "
            "cp \"$SOURCE\"/tests/apps/cover/stored/done-1.txt " +
            name);
        sandbox_.write("q", queens(6));
        EXPECT_EQ(run(gather_), answered(""));
        EXPECT_EQ(solutions_in(read("out")), all_solutions());
        EXPECT_EQ(run("ls").out, "out\nq\n");
    }
}

TEST_F(LongSearch, RefusesACheckpointThatDoesNotFit) {
    sandbox_.write("other", queens(8));
    ASSERT_EQ(run(gather_ + " --work-limit 500").status, 3);
    expect_refusal("dlx solve other --all --checkpoint ck --output out", "ck: this checkpoint is from another problem");
    expect_refusal("dlx count q --checkpoint ck --output out", "another question");
    expect_refusal(gather_ + " --forbid @1", "--forbid");
    expect_refusal(gather_ + " --shard 1/2", "shards");
    expect_refusal(gather_ + " --json", "cannot go on with --json");
    expect_refusal("dlx solve q --all --checkpoint ck", "to a stream");
    expect_refusal("dlx solve q --all --checkpoint ck --output elsewhere", "elsewhere.partial");
    expect_refusal("dlx solve q --all --checkpoint q", "would overwrite the input");
    expect_refusal("dlx solve q --all --checkpoint out --output out", "name one file");
    expect_refusal("dlx solve q --all --checkpoint other", "other");
    run("sed -i s/r/R/ out.partial");
    expect_refusal(gather_, "out.partial, which held the solutions found so far, is missing or changed");
    run("truncate -s -9 ck");
    expect_refusal(gather_, "ck");
}

TEST_F(LongSearch, LosesNothingToAMistypedCheckpoint) {
    ASSERT_EQ(run(gather_ + " --work-limit 500").status, 3);
    const std::string gathered = read("out.partial");
    EXPECT_THAT(run("dlx solve q --all --checkpoint kc --output out"), FieldsAre(0, "", HasSubstr("out.partial.1")));
    EXPECT_EQ(read("out.partial.1"), gathered);
}

TEST_F(LongSearch, LosesNothingToAStoppedRunWithoutTheCheckpoint) {
    sandbox_.write("out", "older\n");
    ASSERT_EQ(run(gather_ + " --work-limit 500").status, 3);
    EXPECT_THAT(run("dlx solve q --all --output out --work-limit 100"), FieldsAre(3, "", HasSubstr("out.partial.1")));
    ASSERT_EQ(run(gather_).status, 0);
    EXPECT_EQ(solutions_in(read("out")), all_solutions());
}

TEST_F(LongSearch, WritesTheNewestFormatOfCheckpoint) {
    EXPECT_EQ(run("dlx count q --checkpoint ck --work-limit 9 >/dev/null; head -n 1 ck").out, "dlx-checkpoint 3\n");
}

TEST_F(LongSearch, StartsFromItsOwnAnswerAmongIdenticalOptions) {
    sandbox_.write("twins", "a\na |1\na |1\n");
    for (const std::string flag : {"--forbid @1", "--forbid @2", "--force @2"}) {
        const std::string best = "dlx best twins " + flag;
        EXPECT_EQ(run(std::string(best).append(" >own; ").append(best).append(" --start own")),
                  answered("| cost 1\na |1\n"))
            << flag;
    }
    EXPECT_EQ(run("dlx best twins --forbid @1 --forbid @2 --start own").status, 2);
}

TEST_F(LongSearch, RefusesACheckpointThatIsInUse) {
    EXPECT_THAT(run("flock ck.lock dlx count q --checkpoint ck"), FieldsAre(2, "", HasSubstr("another run")));
}

TEST_F(LongSearch, KeepsItsCheckpointWhenWritingFails) {
    ASSERT_EQ(run(gather_ + " --work-limit 200").status, 3);
    EXPECT_THAT(run("ulimit -f 40; " + gather_),
                FieldsAre(2, "", HasSubstr("out.partial: cannot write: File too large")));
    ASSERT_EQ(run(gather_).status, 0);
    EXPECT_EQ(solutions_in(read("out")), all_solutions());

    ASSERT_EQ(run("dlx count q --checkpoint ck --work-limit 200").status, 3);
    expect_refusal("dlx count q --checkpoint ck >/dev/full", "No space left");
    EXPECT_EQ(run("dlx count q --checkpoint ck").out, "352\n");
}

TEST_F(LongSearch, MergesShards) {
    EXPECT_EQ(run("for i in 1 2 3; do dlx count q --shard $i/3 --json; done | dlx merge").out, "352\n");
    EXPECT_EQ(run("for i in 1 2 3; do dlx solve q --all --shard $i/3 --json; done | dlx merge --json | dlx merge").out,
              "352\n");
    EXPECT_EQ(run("for i in 1 2 3; do dlx best q --maximize --top 4 --shard $i/3 --json >$i.json; done; "
                  "dlx merge *.json | tee out | grep cost")
                  .out,
              run("dlx best q --maximize --top 4 | grep cost").out);
    EXPECT_EQ(run("dlx check q out").status, 0);
    EXPECT_EQ(run("dlx best --json | dlx merge", "a b\na\n").status, 1);
}

TEST_F(LongSearch, NamesEveryShardThatDoesNotFit) {
    sandbox_.write("other", queens(8));
    run("for i in 1 2; do dlx count q --shard $i/8 --json >$i.json; done; cp 2.json again.json; "
        "dlx count q --shard 3/8 --json --time-limit 0 >3.json; dlx count other --shard 4/8 --json >4.json; "
        ": >6.json; dlx count q --shard 5/8 --json >5.json; head -c 50 1.json >7.json");
    EXPECT_EQ(run("dlx merge *.json"), (Outcome{2, "",
                                                "6.json: this is empty, so its shard did not finish\n"
                                                "7.json:1: this is not valid JSON\n"
                                                "4.json: shard 4/8 is from another problem, unlike 1.json\n"
                                                "3.json: shard 3/8 is unfinished\n"
                                                "again.json: shard 2/8 is repeated: it is also in 2.json\n"
                                                "shards 4,6-8 of 8 are missing\n"}));
    EXPECT_THAT(run("dlx solve q --max 2 --json | dlx merge").err, HasSubstr("only results of count"));
    EXPECT_THAT(run("sed 's/\"version\":1/\"version\":2/' 1.json | dlx merge").err, HasSubstr("newer dlx"));
    for (const std::string shard : {"0/3", "4/3", "3", "1/2000000"}) {
        EXPECT_THAT(run("dlx count q --shard " + shard), FieldsAre(2, "", HasSubstr("--shard takes I/N")));
    }
}

/// These files were written by release 1.0. They must never be written again to make a test pass.
TEST_F(LongSearch, OpensTheFilesOfTheFirstRelease) {
    run("cp \"$SOURCE\"/tests/apps/cover/stored/* .");
    EXPECT_THAT(run("dlx count q --checkpoint count-1.checkpoint"), FieldsAre(0, "352\n", HasSubstr("resuming")));
    EXPECT_EQ(run("dlx best q --top 3 --checkpoint best-1.checkpoint | grep cost").out,
              run("dlx best q --top 3 | grep cost").out);
    EXPECT_EQ(run("dlx merge count-shards-1.json").out, "352\n");
    EXPECT_EQ(run("dlx merge best-shards-1.json | head -n 1").out, run("dlx best q | head -n 1").out);
    // Shards from two releases must fit together.
    EXPECT_EQ(run("(head -n 2 count-shards-1.json; dlx count q --shard 3/3 --json) | dlx merge").out, "352\n");

    EXPECT_EQ(run("dlx count bounded-1.dlx --checkpoint bounded-1.checkpoint").out, "1760\n");
    EXPECT_EQ(run("dlx solve q --all --checkpoint all-1.checkpoint --output all-1.txt").status, 0);
    EXPECT_EQ(solutions_in(read("all-1.txt")), all_solutions());
    // So many shards are now cut in another way, but not one that is under way.
    EXPECT_THAT(run("dlx count --shard 7/300 --json --checkpoint shard-of-300-1.checkpoint", queens(12)).out,
                HasSubstr(R"("split":1,"solutions":[],"status":"solved","count":"50")"));
}

TEST_F(LongSearch, StopsAShardThatIsStillLookingForItsShare) {
    sandbox_.write("q", queens(30));
    const std::string shard = "dlx count q --shard 1/1000000 --split 1 --checkpoint ck";
    EXPECT_THAT(run(shard + " --time-limit 0.05"), FieldsAre(3, ::testing::_, HasSubstr("the time limit")));
    EXPECT_THAT(run(shard + " & until [ -e ck.lock ]; do sleep 0.01; done; kill -TERM $!; wait $!"),
                FieldsAre(3, ::testing::_, HasSubstr("a signal")));
}

TEST_F(LongSearch, CountsMultiplicitiesAcrossShardsAndEngines) {
    run("(echo $(seq -f a%g 8) '2|m p q r'; seq -f a%g 8; seq -f a%g 8; "
        "printf '%s\\n' m m m 'm p' 'p q' 'p q' 'p q' 'q r' 'q r' 'q r' 'q r') >m");
    for (const std::string split : {"1", "2"}) {
        EXPECT_EQ(run("for i in 1 2 3; do dlx count m --shard $i/3 --json --split " + split + "; done | dlx merge").out,
                  "3072\n");
    }
    ASSERT_EQ(run("dlx count m --engine links --threads 1 --checkpoint ck --work-limit 9").status, 3);
    EXPECT_EQ(run("dlx count m --checkpoint ck").out, "3072\n");
}

TEST_F(LongSearch, SplitsInTheSecondWayAboveTwoHundredFiftySixShards) {
    const auto split_of = [&](const std::string& flags) {
        return Json::parse(run("dlx count q --json --shard " + flags).out).at("split").integer();
    };
    EXPECT_EQ(split_of("1/256"), 1);
    EXPECT_EQ(split_of("1/257"), 2);
    EXPECT_EQ(split_of("1/257 --split 1"), 1);
    expect_refusal("dlx count q --split 1", "--split needs --shard");
    expect_refusal("dlx count q --shard 1/2 --split 3", "--split");
}

TEST_F(LongSearch, KeepsTheSplitOfItsCheckpoint) {
    const std::string shard = "dlx count q --json --shard 1/2 ";
    const Json whole = Json::parse(run(shard + "--split 2").out);
    ASSERT_EQ(run(shard + "--split 2 --checkpoint ck --work-limit 50").status, 3);
    expect_refusal(shard + "--split 1 --checkpoint ck", "a run with --split 2");
    const Json resumed = Json::parse(run(shard + "--checkpoint ck").out);
    EXPECT_EQ(resumed.at("split").integer(), 2);
    EXPECT_EQ(resumed.at("count").text(), whole.at("count").text());
}

TEST_F(LongSearch, RefusesAMixOfSplits) {
    run("for i in 1 2; do dlx count q --shard $i/3 --split 2 --json >$i.json; done");
    expect_refusal("dlx merge 1.json 2.json", "shard 3 of 3 is missing; compute it with --split 2");
    expect_refusal("dlx count q --shard 3/3 --json | dlx merge - 1.json 2.json", "compute it again with --split 2");
}

TEST_F(LongSearch, RunsUnderGnuParallel) {
    if (run("command -v parallel").status != 0) GTEST_SKIP() << "GNU parallel is missing";
    const std::string recipe = "HOME=$PWD \"$SOURCE\"/recipes/parallel.sh 'a {} folder' 5 count ";
    run("cp q '$(false) {=die=}.dlx'");
    EXPECT_EQ(run(recipe + "*.dlx").out, "352\n");
    EXPECT_EQ(run(recipe + "*.dlx").out, "352\n");
    EXPECT_EQ(run("wc -l <'a {} folder/jobs.log'").out, "6\n");
    EXPECT_EQ(run("rm a*/2.json; " + recipe + "*.dlx").out, "352\n");
    EXPECT_EQ(run("wc -l <'a {} folder/jobs.log'").out, "7\n");
    EXPECT_THAT(run(recipe + "*.dlx --forbid @1"), FieldsAre(2, "", HasSubstr("another search")));
}

TEST_F(LongSearch, LeavesAFileThatIsNamedLikeItsLock) {
    sandbox_.write("c.lock", "precious\n");
    expect_refusal("dlx count q --checkpoint c", "c.lock");
}

TEST_F(LongSearch, RunsUnderAStandInForSlurm) {
    sandbox_.write("bin/sbatch", R"(#!/usr/bin/env bash
script=$(cat) ranges=0
[[ $* =~ --array\ ([0-9,-]+) ]] && ranges=${BASH_REMATCH[1]} && echo $ranges >>submitted
for range in ${ranges//,/ }; do
    for task in $(seq ${range%-*} ${range#*-}); do SLURM_ARRAY_TASK_ID=$task bash -c "$script"; done
done
echo 1
)");
    const std::string recipe =
        R"(chmod +x bin/sbatch; PATH=$PWD/bin:$PATH "$SOURCE"/recipes/slurm.sh 'a $(false)' 4 count q)";
    // The second run must find out for itself how the first was split.
    EXPECT_EQ(run(recipe + " --split 2; rm a*/answer a*/[134].json; " + recipe + "; cat submitted a*/answer").out,
              "1\n1\n1-4\n1,3-4\n352\n");
}

TEST_F(LongSearch, GivesEachShardOfARecipeItsThreads) {
    sandbox_.write("bin/sbatch", "#!/bin/sh\necho \"$@\" >>calls; cat >>calls; echo 1\n");
    run(R"(chmod +x bin/sbatch; PATH=$PWD/bin:$PATH "$SOURCE"/recipes/slurm.sh run 2 count q --threads=3)");
    EXPECT_THAT(read("calls"), ::testing::AllOf(HasSubstr("--cpus-per-task 3"), HasSubstr("--threads 3")));
    if (run("command -v parallel").status != 0) GTEST_SKIP() << "GNU parallel is missing";
    const std::string recipe = "HOME=$PWD \"$SOURCE\"/recipes/parallel.sh run 2 count q --threads ";
    EXPECT_EQ(run(recipe + "2; grep -c -e '--threads 2' run/jobs.log").out, "352\n2\n");
    expect_refusal(recipe + "many", "--threads");
}

TEST_F(LongSearch, KeepsSlurmsListsShort) {
    sandbox_.write("bin/sbatch", "#!/bin/sh\necho \"$@\" >>calls; cat >/dev/null; wc -l <calls\n");
    const std::string recipe =
        R"(chmod +x bin/sbatch; PATH=$PWD/bin:$PATH "$SOURCE"/recipes/slurm.sh run 2000 count q >/dev/null; )";
    EXPECT_THAT(run(recipe + "cat calls").out, HasSubstr("--array 1-2000 "));
    run("rm calls; for i in $(seq 2 2 2000); do echo >run/$i.json; done; " + recipe);
    EXPECT_EQ(run("awk '$4 == \"--array\" && length($5) < 4096 { print $5 }' calls | paste -sd,").out,
              run("seq -s, 1 2 2000").out);
    EXPECT_THAT(read("calls"), HasSubstr("afterany:1:2 "));
}

TEST_F(LongSearch, IsRefusedByTheRecipesBeforeAnyShardStarts) {
    sandbox_.write("bad", "a\nb\n");
    for (const std::string name : {"parallel", "slurm"}) {
        const std::string recipe = "\"$SOURCE\"/recipes/" + name + ".sh run 4 ";
        EXPECT_EQ(run(recipe + "count bad --work-limit 5"), (Outcome{2, "", "bad:2: unknown item 'b'\n"}));
        expect_refusal(recipe + "solve q", "only with --all");
        expect_refusal(recipe + "solve q --all --max 2", "without --max");
        expect_refusal(recipe + "sample q", "usage");
        EXPECT_FALSE(sandbox_.has("run"));
    }
}

}  // namespace
}  // namespace dlx::testing
