#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "regress/corpus.hpp"
#include "regress/junit.hpp"
#include "regress/record.hpp"
#include "support/flags.hpp"
#include "support/json.hpp"
#include "support/output.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

using regress::Case;
using regress::Verdict;
using Kind = Verdict::Kind;

constexpr Seconds default_case_limit{10};

/// Each kind of verdict, as the summary and JSON call it.
constexpr std::pair<Kind, std::string_view> kind_names[] = {{Kind::passed, "passed"},
                                                            {Kind::failed, "failed"},
                                                            {Kind::bad_input, "unreadable"},
                                                            {Kind::recorded, "recorded"},
                                                            {Kind::unfinished, "unfinished"}};

std::size_t tally(const std::vector<Verdict>& verdicts, Kind kind) {
    return std::ranges::count(verdicts, kind, &Verdict::kind);
}

std::string summary(const std::vector<Verdict>& verdicts) {
    std::string text;
    for (const auto& [kind, name] : kind_names) {
        if (const std::size_t count = tally(verdicts, kind); count > 0 || kind == Kind::passed) {
            text += (text.empty() ? "" : ", ") + std::to_string(count) + " " + std::string(name);
        }
    }
    return text + "\n";
}

Json to_json(const std::vector<Case>& cases, const std::vector<Verdict>& verdicts) {
    Json report = Json::object();
    Json findings = Json::array();
    for (const auto& [kind, name] : kind_names) {
        report.set(name, tally(verdicts, kind));
        for (std::size_t i = 0; i < cases.size(); ++i) {
            if (verdicts[i].kind != kind || verdicts[i].message.empty()) continue;
            findings.push(Json::object({{"file", cases[i].file},
                                        {"line", cases[i].line},
                                        {"verdict", name},
                                        {"message", verdicts[i].message}}));
        }
    }
    report.set("findings", findings);
    return report;
}

/// Shows what did not pass in the order of the cases, as soon as that order allows.
class Reporter {
public:
    Reporter(const std::vector<Case>& cases, Output* output)
        : cases_(cases), verdicts_(cases.size()), output_(output) {}

    void add(std::size_t number, Verdict verdict) {
        verdicts_[number] = std::move(verdict);
        while (shown_ < cases_.size() && verdicts_[shown_].kind != Kind::unfinished) show_next();
        if (progress_visible() && (++done_ < 1000 || done_ % 100 == 0)) {
            show_progress(std::to_string(done_) + " of " + std::to_string(cases_.size()) + " cases");
        }
    }

    std::vector<Verdict> finish() && {
        clear_progress();
        while (shown_ < cases_.size()) show_next();
        return std::move(verdicts_);
    }

private:
    void show_next() {
        const Case& entry = cases_[shown_];
        const Verdict& verdict = verdicts_[shown_++];
        if (verdict.message.empty()) return;
        const bool is_placed = verdict.message.starts_with(entry.file + ":");
        const std::string line = (is_placed ? "" : place(entry.file, entry.line) + ": ") + verdict.message;
        if (verdict.kind == Kind::bad_input) {
            print_error(line);
        } else if (output_ != nullptr) {
            output_->write(line + "\n");
        }
    }

    const std::vector<Case>& cases_;
    std::vector<Verdict> verdicts_;
    Output* output_;
    std::size_t done_ = 0;
    std::size_t shown_ = 0;
};

/// The framework guards the operands, but most of a corpus is named only inside it.
void refuse_overwriting(const Arguments& arguments, const std::vector<Case>& cases) {
    for (const char* flag : {"output", "junit"}) {
        const auto path = arguments.text(flag);
        if (!path || !std::filesystem::is_regular_file(*path)) continue;
        std::string_view checked;
        std::error_code missing;
        for (const Case& entry : cases) {
            if ((entry.file != std::exchange(checked, entry.file) &&
                 std::filesystem::equivalent(*path, entry.file, missing)) ||
                (!entry.input_file.empty() && std::filesystem::equivalent(*path, entry.input_file, missing))) {
                throw Failure(*path, 0, std::string("--") + flag + " would overwrite part of the corpus");
            }
        }
    }
}

Exit run(const Arguments& arguments) {
    arguments.exclude("record", "solver");
    const auto job = arguments.text("job");
    const std::vector<Case> cases = regress::gather_cases(arguments.files(), job ? &regress::job_named(*job) : nullptr);
    if (cases.empty()) throw Failure("there is no case" + (job ? " of " + *job : "") + " to run");
    refuse_overwriting(arguments, cases);
    Output output(arguments);
    std::optional<Output> junit;
    if (arguments.has("junit")) junit.emplace(arguments, "junit");

    const regress::Plan plan{arguments.text("solver"), arguments.seconds("case-limit").value_or(default_case_limit),
                             arguments.has("record"), search_settings(arguments)};
    Reporter reporter(cases, arguments.has("json") ? nullptr : &output);
    regress::run_cases(cases, plan,
                       [&](std::size_t number, Verdict verdict) { reporter.add(number, std::move(verdict)); });
    const std::vector<Verdict> verdicts = std::move(reporter).finish();
    regress::write_records(cases, verdicts);

    Exit status = tally(verdicts, Kind::failed) > 0 ? Exit::no_solution : Exit::answered;
    if (tally(verdicts, Kind::unfinished) > 0) status = Exit::stopped;
    if (tally(verdicts, Kind::bad_input) > 0) status = Exit::bad_input;
    if (junit) {
        junit->write(regress::to_junit(cases, verdicts));
        junit->finish();
    }
    output.write(arguments.has("json") ? to_json(cases, verdicts).line() : summary(verdicts));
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
                "dlx regress puzzles --junit report.xml",
                "dlx regress my-puzzles.txt --record",
                "dlx regress puzzles/target/contest --solver ./a.out --case-limit 1",
            },
        .run = run,
    };
}

}  // namespace dlx::app
