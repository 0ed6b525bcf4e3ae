#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/text.hpp"
#include "regress/corpus.hpp"
#include "regress/junit.hpp"
#include "regress/record.hpp"
#include "regress/reporter.hpp"
#include "support/flags.hpp"
#include "support/output.hpp"
#include "support/paths.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

using Kind = regress::Verdict::Kind;

constexpr Seconds default_case_limit{10};

/// The framework guards the operands, but most of a corpus is named only inside it.
void refuse_overwriting(const Arguments& arguments, const std::vector<std::string>& files) {
    const std::string solver = arguments.text("solver").value_or("");
    for (const std::string flag : {"output", "junit"}) {
        const auto path = arguments.text(flag);
        if (!path || !std::filesystem::is_regular_file(*path)) continue;
        for (const std::string& file : files) {
            if (same_file(*path, file)) throw Failure(*path, 0, "--" + flag + " would overwrite part of the corpus");
        }
        for (const std::string_view word : split(solver)) {
            if (same_file(*path, std::string(word)))
                throw Failure(*path, 0, "--" + flag + " would overwrite the solver");
        }
    }
}

/// Enough cases to keep the threads busy, and few enough that memory does not grow with the corpus.
std::vector<regress::Case> next_batch(const Arguments& arguments, regress::Corpus& corpus) {
    constexpr std::size_t batch_size = 4096;
    std::vector<regress::Case> cases;
    for (std::optional<regress::Case> entry; cases.size() < batch_size && (entry = corpus.next());) {
        cases.push_back(std::move(*entry));
    }
    refuse_overwriting(arguments, corpus.take_files());
    return cases;
}

Exit run_regress(const Arguments& arguments) {
    arguments.exclude("record", "solver");
    const auto job = arguments.text("job");
    regress::Corpus corpus(arguments.files(), job ? &regress::job_named(*job) : nullptr);
    std::vector<regress::Case> cases = next_batch(arguments, corpus);
    if (cases.empty()) throw Failure("there is no case" + (job ? " of " + *job : "") + " to run");
    regress::Scoreboard scoreboard;
    if (const auto earlier = arguments.text("compare")) scoreboard.compare_with(*earlier);
    Output output(arguments);
    std::optional<Output> junit_file;
    if (arguments.has("junit")) junit_file.emplace(arguments, "junit");

    const regress::Plan plan{arguments.text("solver"), arguments.seconds("case-limit").value_or(default_case_limit),
                             arguments.has("record"), search_settings(arguments)};
    regress::Reporter reporter(output, arguments.has("json"), std::move(scoreboard));
    regress::Junit junit;
    regress::Recorder recorder;
    const auto on_verdict = [&](const regress::Case& entry, const regress::Verdict& verdict) {
        reporter.add(entry, verdict);
        if (junit_file) junit.add(entry, verdict);
        if (verdict.kind == Kind::recorded) recorder.add(entry, verdict.record);
    };
    Exit status = Exit::answered;
    try {
        for (; !cases.empty(); cases = next_batch(arguments, corpus)) run_cases(cases, plan, on_verdict);
    } catch (const Failure& failure) {
        if (failure.status() != Exit::stopped) throw;
        report(failure);
        status = Exit::stopped;
    }
    recorder.finish();

    if (reporter.tally().contains(Kind::failed)) status = worse(status, Exit::no_solution);
    if (reporter.tally().contains(Kind::unfinished)) status = Exit::stopped;
    if (reporter.tally().contains(Kind::bad_input)) status = Exit::bad_input;
    if (junit_file) {
        junit.write_to(*junit_file, reporter.tally());
        junit_file->finish(status);
    }
    reporter.finish();
    return output.finish(status);
}

}  // namespace

Command regress_command() {
    return {
        .name = "regress",
        .operands = "PATH...",
        .summary = "Run corpora against their expected results",
        .description =
            "A PATH is a manifest ('dlx-regress 1', then lines of JOB FILE = RESULT), a file with an answer beside "
            "each Sudoku (puzzle:count:solution, CSV with a solutions column, or Target scores), or a folder of "
            "NAME.regress manifests, of NAME.in with NAME.out or NAME.ans, or of input1.txt with output1.txt. Answers "
            "are verified, so any valid "
            "solution passes. The status is 1 if a case fails.\n"
            "The jobs are solve, count, best, best-max, partial, tile-count, tile-distinct, sudoku, sudoku-solve, "
            "sudoku-count, target and fill. Cases of fill also get a scoreboard of penalties, bounds and times, on "
            "standard error.",
        .flags =
            {
                {"job", "NAME", "run only this job of a manifest, and read other files as cases of it"},
                {"record", "", "write our results where the expectation is missing or differs"},
                {"solver", "COMMAND", "test this shell command; the puzzle is its standard input, and the file {}"},
                {"case-limit", "SECONDS", "fail a case that takes longer (default: 10)"},
                {"compare", "FILE", "compare the penalties with an earlier run's, saved from --json"},
                {"junit", "FILE", "also write a JUnit XML report to FILE"},
                flag::threads,
                flag::time_limit,
                flag::memory_limit,
                flag::seed,
                flag::engine,
                flag::output,
                flag::json,
                flag::quiet,
            },
        .examples =
            {
                "dlx regress puzzles/target --junit report.xml",
                "dlx regress my-puzzles.txt --record",
                "dlx regress puzzles/target/contest --solver ./a.out --case-limit 5",
            },
        .run = run_regress,
    };
}

}  // namespace dlx::app
