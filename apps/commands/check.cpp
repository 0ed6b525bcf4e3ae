#include "common/json.hpp"
#include "common/text.hpp"
#include "cover/answer.hpp"
#include "cover/costs.hpp"
#include "cover/flags.hpp"
#include "cover/problem_file.hpp"
#include "cover/settings.hpp"
#include "dlx/answers.hpp"
#include "dlx/certificate.hpp"
#include "support/input.hpp"
#include "support/output.hpp"

namespace dlx::app {
namespace {

Exit check_certificate(const Arguments& arguments) {
    const ProblemFile file = load_problem(arguments);
    const Problem& problem = file.problem;
    const auto [argument, stranger] = Input(*arguments.text("certificate")).parse([&](std::string_view text) {
        return read_certificate(text, problem);
    });
    const std::optional<std::string> fault =
        stranger ? "the problem has no item " + quote(*stranger)
                 : check_argument(problem, argument, cover_settings(arguments, problem, 1, file.program)).fault;

    Output output(arguments);
    if (arguments.has("json")) {
        Json verdict = Json::object({{"valid", !fault}});
        if (fault) verdict.set("reason", *fault);
        output.write(verdict.line());
    } else {
        output.write(fault ? "invalid: " + *fault + "\n" : "valid: there is no solution\n");
    }
    return output.finish(fault ? Exit::no_solution : Exit::answered);
}

Exit check_solutions(const Arguments& arguments) {
    ProblemFile file = load_problem(arguments);
    Problem& problem = file.problem;
    const std::vector<Judgement> verdicts = Input(arguments.files()[1]).parse([&](std::string_view answer) {
        refuse_json(answer);
        const bool speaks_of_costs = answer.find("| cost") != answer.npos || answer.find(" |1") != answer.npos;
        if (file.counts_options && speaks_of_costs) problem = with_equal_costs(problem, 1);
        return check_answer(problem, answer, file.program);
    });
    const bool costed = has_costs(problem);

    Output output(arguments);
    Exit status = Exit::answered;
    for (const auto& [fault, cost] : verdicts) {
        if (fault) status = Exit::no_solution;
        if (arguments.has("json")) {
            Json verdict = Json::object({{"valid", !fault}});
            fault ? verdict.set("reason", *fault) : set_cost(verdict, "cost", {cost, problem.cost_decimals()});
            output.write(verdict.line());
        } else if (fault) {
            output.write("invalid: " + *fault + "\n");
        } else {
            output.write(costed ? "valid, cost " + cost_text(problem, cost) + "\n" : "valid\n");
        }
    }
    return output.finish(status);
}

Exit run_check(const Arguments& arguments) {
    const bool has_answer = arguments.files().size() > 1;
    if (arguments.has("certificate")) {
        if (has_answer) throw Failure("--certificate does not go with an ANSWER");
        return check_certificate(arguments);
    }
    if (!has_answer) throw Failure("ANSWER is missing; see 'dlx check --help'");
    if (arguments.has("force") || arguments.has("forbid")) throw Failure("--force and --forbid need --certificate");
    return check_solutions(arguments);
}

}  // namespace

Command check_command() {
    return {
        .name = "check",
        .operands = "FILE [ANSWER]",
        .summary = "Say whether an answer solves an exact-cover problem, and if not, why",
        .description =
            "ANSWER holds options, one a line, as 'dlx solve' and 'dlx best' print them; the order of options and of "
            "items is free. Each solution in it gets a line. The exit status is 1 if any is invalid.\n"
            "With --certificate in place of ANSWER, it confirms without searching that there is no solution. The exit "
            "status is 1 if the certificate proves nothing.",
        .flags = {{"certificate", "FILE", "check this counting argument, as 'dlx why' saves it"},
                  flag::force,
                  flag::forbid,
                  flag::time_limit,
                  flag::problem_format,
                  flag::cover,
                  flag::pack,
                  flag::cost_column,
                  flag::output,
                  flag::json,
                  flag::quiet},
        .examples = {"dlx check queens.dlx answer.txt", "dlx solve queens.dlx --all | dlx check queens.dlx -"},
        .run = run_check,
    };
}

}  // namespace dlx::app
