#include "cover/question.hpp"

#include <algorithm>

#include "common/decimal.hpp"
#include "common/identity.hpp"
#include "cover/costs.hpp"
#include "cover/estimate.hpp"
#include "cover/problem_file.hpp"
#include "cover/progress.hpp"
#include "cover/saved_run.hpp"
#include "cover/settings.hpp"
#include "support/flags.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

/// One run of a question, from its settings to its last line of output.
class Run {
public:
    Run(const Arguments& arguments, const Question& question, const ProblemFile& file, Settings settings,
        const std::optional<Goal>& goal)
        : arguments_(arguments),
          question_(question),
          file_(file),
          settings_(std::move(settings)),
          better_than_(goal ? goal->better_than : std::nullopt),
          identity_(identify(question.name, file.problem, settings_, goal)) {
        if (question.symmetries != nullptr) question.symmetries->load(file.problem, identity_);
    }

    Exit plain() {
        Output output(arguments_);
        Answer answer(file_, output, json_writer(false), 0);
        return output.finish(search(answer, true));
    }

    Exit resumable() {
        SavedRun file(arguments_, identity_);
        return file.resume(settings_, [&](Output& output) {
            // Text on a stream joins up with that of the last run, but JSON must be whole each time.
            Answer answer(file_, output, json_writer(output.is_file() && file.printed() > 0), file.printed());
            settings_.checkpoints.save = [&](const Checkpoint& checkpoint) {
                const auto lock = answer.lock();
                file.save(checkpoint, output, answer.printed());
            };
            return search(answer, false);
        });
    }

private:
    [[nodiscard]] std::optional<ResultWriter> json_writer(bool goes_on) const {
        return arguments_.has("json") ? std::optional(ResultWriter(identity_, goes_on)) : std::nullopt;
    }

    Exit search(Answer& answer, bool mark_text) {
        settings_.limits.time = time_left();
        settings_.on_progress = [&](const Progress& progress) {
            answer.flush();
            if (progress_visible()) show_progress(describe(progress, file_.problem.cost_decimals()));
        };
        Ending ending = question_.search(file_.problem, settings_, answer);
        clear_progress();
        answer.flush();
        if (ending.status == Status::no_solution) explain_none(ending.members);
        if (ending.status == Status::stopped) mark_incomplete(ending, answer, mark_text);
        answer.close(ending);
        if (arguments_.has("stats")) print_all_stats(ending);
        return ending.status == Status::no_solution && is_whole_answer() ? Exit::answered : exit_for(ending.status);
    }

    /// A count of 0 is an answer. So is an empty shard, which a scheduler must not take for a failure.
    [[nodiscard]] bool is_whole_answer() const { return question_.name == "count" || settings_.shard.count > 1; }

    void explain_none(Json& members) const {
        if (const auto reason = explain(file_.problem, settings_)) {
            note(file_.name + ": no solution: " + *reason);
            members.set("explanation", *reason);
        } else if (question_.name != "count") {
            note(file_.name + ": no solution" +
                 (better_than_ ? " is better than " + cost_text(file_.problem, *better_than_) : "") +
                 (arguments_.has("invariant") ? " that the symmetries keep" : "") +
                 (settings_.shard.count > 1 ? " in this shard" : ""));
        }
        if (settings_.shard.count == 1 && !arguments_.has("better-than")) file_.suggest_covering();
    }

    void mark_incomplete(const Ending& ending, Answer& answer, bool mark_text) const {
        const std::string mark = incomplete(arguments_, ending.caveat);
        // A count stands alone on standard output, where the exit status is at hand to qualify it.
        if (mark_text && (question_.name != "count" || arguments_.has("output"))) answer.add_text("| " + mark + "\n");
        print_error("dlx: " + mark);
    }

    void print_all_stats(const Ending& ending) const {
        print_stat("items", std::to_string(file_.problem.item_count()));
        print_stat("options", std::to_string(file_.problem.option_count()));
        if (ending.count) print_stat("solutions", ending.count->to_string());
        print_stats(ending.statistics);
    }

    const Arguments& arguments_;
    const Question& question_;
    const ProblemFile& file_;
    Settings settings_;
    std::optional<Cost> better_than_;
    Json identity_;
};

}  // namespace

Exit ask(const Arguments& arguments, const Question& question) {
    arguments.exclude("estimate", "checkpoint");
    if (arguments.has("checkpoint-interval") && !arguments.has("checkpoint")) {
        throw Failure("--checkpoint-interval needs --checkpoint");
    }
    ProblemFile file = load_problem(arguments);
    if (question.goal && file.counts_options) file.problem = with_equal_costs(file.problem, 1);
    const std::optional<Goal> goal = question.goal ? std::optional(question.goal(file)) : std::nullopt;
    Settings settings = cover_settings(arguments, file.problem, question.threads, file.program);
    if (arguments.has("estimate")) return print_estimate(arguments, question, file, settings);
    Run run(arguments, question, file, std::move(settings), goal);
    return arguments.has("checkpoint") ? run.resumable() : run.plain();
}

}  // namespace dlx::app
