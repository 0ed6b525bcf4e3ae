#include "dlx/why.hpp"

#include "common/identity.hpp"
#include "cover/answer.hpp"
#include "cover/flags.hpp"
#include "cover/problem_file.hpp"
#include "cover/settings.hpp"
#include "dlx/certificate.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

Json argument_as_json(const Problem& problem, const Argument& argument, const Settings& settings) {
    Json groups = Json::array();
    for (const auto& [value, names] : names_by_number(problem, argument)) {
        groups.push(Json::object({{"number", value}, {"items", names}}));
    }
    const ArgumentCheck totals = check_argument(problem, argument, settings);
    Json json = Json::object({{"groups", groups}, {"needed", totals.needed}});
    argument.modulus == 0 ? json.set("possible", totals.allowed + totals.surplus)
                          : json.set("modulus", argument.modulus);
    return json;
}

void print_reason_as_json(const ProblemFile& file, const Settings& settings, const WhyResult& result, Output& output) {
    const Problem& problem = file.problem;
    Answer answer(file, output, ResultWriter(identify("why", problem, settings, std::nullopt)), 0);
    if (result.status == Status::solved) answer.add(result.solution);
    Json members = Json::object({{"status", result.status}});
    if (result.status == Status::no_solution) members.set("explanation", result.explanation);
    if (result.argument) {
        members.set("argument", argument_as_json(problem, *result.argument, settings));
    } else if (result.status == Status::no_solution) {
        std::vector<std::string> names;
        for (const Item item : result.conflict) names.push_back(problem.name(item));
        members.set("conflict", Json::object({{"items", names}, {"minimal", result.minimal}}));
    }
    answer.close({.status = result.status, .statistics = result.statistics, .members = members});
}

void save_certificate(const Problem& problem, const Settings& settings, const WhyResult& result, Output& file) {
    if (!result.argument) {
        const char* cause = result.status == Status::solved    ? "there is a solution"
                            : result.status == Status::stopped ? "the search was stopped"
                                                               : "the reason is not a counting argument";
        return print_error(std::string("dlx: no certificate was written, since ") + cause);
    }
    std::string remarks = result.explanation.substr(0, result.explanation.find('\n') + 1);
    if (!settings.forced.empty() || !settings.forbidden.empty()) {
        remarks += "check it with the same --force and --forbid flags\n";
    }
    file.write(write_certificate(problem, *result.argument, remarks));
    file.finish();
}

Exit run_why(const Arguments& arguments) {
    const ProblemFile file = load_problem(arguments);
    const Problem& problem = file.problem;
    const Settings settings = cover_settings(arguments, problem, 1, file.program);
    Output output(arguments);
    std::optional<Output> certificate;
    if (arguments.has("certificate")) certificate.emplace(arguments, "certificate");

    const WhyResult result = why(problem, settings);
    if (result.status == Status::no_solution) file.suggest_covering();
    if (certificate) save_certificate(problem, settings, result, *certificate);
    if (arguments.has("stats")) print_stats(result.statistics);
    const bool undecided = result.status == Status::stopped;
    const bool stopped = undecided || (result.status == Status::no_solution && !result.argument && !result.minimal);
    const char* caveat = undecided ? "it is not known whether there is a solution" : "the set may not be minimal";
    if (stopped) print_error("dlx: " + incomplete(arguments, caveat));
    if (arguments.has("json")) {
        print_reason_as_json(file, settings, result, output);
    } else {
        if (result.status == Status::solved) output.write("there is a solution\n");
        if (result.status == Status::no_solution) output.write("no solution: " + result.explanation);
        if (stopped) output.write("| " + incomplete(arguments, caveat) + "\n");
    }
    return output.finish(exit_for(stopped ? Status::stopped : result.status));
}

}  // namespace

Command why_command() {
    return {
        .name = "why",
        .operands = "[FILE]",
        .summary = "Say why an exact-cover problem has no solution",
        .description =
            "Prints a counting argument if it finds one, and otherwise a minimal set of items that already cannot be "
            "covered. If a limit stops it while it shrinks that set, it prints the set so far.\n"
            "The exit status is 1 if there is no solution, 0 if there is one, and 3 if it was stopped.",
        .flags = flag::with_search_flags(
            {{"certificate", "FILE", "save a counting argument to FILE, for 'dlx check'"}, flag::threads_default_one}),
        .examples = {"dlx why rota.dlx", "dlx why queens.dlx --force @1 --certificate proof.txt"},
        .run = run_why,
    };
}

}  // namespace dlx::app
