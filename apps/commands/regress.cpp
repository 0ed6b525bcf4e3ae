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

namespace dlx::app {
namespace {

using Kind = regress::Verdict::Kind;

constexpr Seconds default_case_limit{10};

/// The framework guards the operands, but most of a corpus is named only inside it.
void refuse_overwriting(const Arguments& arguments, const regress::Corpus& corpus) {
    const std::string solver = arguments.text("solver").value_or("");
    for (const std::string flag : {"output", "junit"}) {
        const auto path = arguments.text(flag);
        if (!path || !std::filesystem::is_regular_file(*path)) continue;
        for (const std::string& file : corpus.files) {
            if (same_file(*path, file)) throw Failure(*path, 0, "--" + flag + " would overwrite part of the corpus");
        }
        for (const std::string_view word : split(solver)) {
            if (same_file(*path, std::string(word)))
                throw Failure(*path, 0, "--" + flag + " would overwrite the solver");
        }
    }
}

Exit run_regress(const Arguments& arguments) {
    arguments.exclude("record", "solver");
    const auto job = arguments.text("job");
    const regress::Corpus corpus = regress::gather(arguments.files(), job ? &regress::job_named(*job) : nullptr);
    const std::vector<regress::Case>& cases = corpus.cases;
    if (cases.empty()) throw Failure("there is no case" + (job ? " of " + *job : "") + " to run");
    refuse_overwriting(arguments, corpus);
    Output output(arguments);
    std::optional<Output> junit;
    if (arguments.has("junit")) junit.emplace(arguments, "junit");

    const regress::Plan plan{arguments.text("solver"), arguments.seconds("case-limit").value_or(default_case_limit),
                             arguments.has("record"), search_settings(arguments)};
    regress::Reporter reporter(cases, arguments.has("json") ? nullptr : &output);
    regress::run_cases(cases, plan,
                       [&](std::size_t number, auto verdict) { reporter.add(number, std::move(verdict)); });
    const std::vector<regress::Verdict> verdicts = std::move(reporter).finish();
    regress::write_records(cases, verdicts);

    Exit status = regress::tally(verdicts, Kind::failed) > 0 ? Exit::no_solution : Exit::answered;
    if (regress::tally(verdicts, Kind::unfinished) > 0) status = Exit::stopped;
    if (regress::tally(verdicts, Kind::bad_input) > 0) status = Exit::bad_input;
    if (junit) {
        junit->write(regress::to_junit(cases, verdicts));
        junit->finish(status);
    }
    output.write(arguments.has("json") ? regress::to_json(cases, verdicts).line() : regress::summary(verdicts));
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
            "NAME.regress manifests and of NAME.in with NAME.out or NAME.ans. Answers are verified, so any valid "
            "solution passes. The status is 1 if a case fails.\n"
            "The jobs are solve, count, best, best-max, partial, tile-count, tile-distinct, sudoku, sudoku-solve, "
            "sudoku-count, target and fill.",
        .flags =
            {
                {"job", "NAME", "run only this job of a manifest, and read other files as cases of it"},
                {"record", "", "write our results where the expectation is missing or differs"},
                {"solver", "COMMAND", "test this shell command; the puzzle is its standard input, and the file {}"},
                {"case-limit", "SECONDS", "fail a case that takes longer (default: 10)"},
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
