#include "dlx/export.hpp"

#include "cover/flags.hpp"
#include "cover/problem_file.hpp"
#include "support/output.hpp"

namespace dlx::app {
namespace {

Exit run_export(const Arguments& arguments) {
    const std::optional<std::string> language = arguments.text("to");
    if (!language) throw Failure("export needs --to cnf or --to lp");
    Output output(arguments);
    const ProblemFile file = load_problem(arguments);
    output.write(language == "cnf" ? write_cnf(file.problem) : write_lp(file.problem, file.program.maximize));
    return output.finish();
}

}  // namespace

Command export_command() {
    return {
        .name = "export",
        .operands = "[FILE]",
        .summary = "Write an exact-cover problem for a SAT or MIP solver",
        .description =
            "Prints the problem as DIMACS CNF, or as a 0-1 program in LP format whose objective is the cost. "
            "Variable N of the CNF, and xN of the program, is the Nth option of FILE.",
        .flags = {{"to", "cnf|lp", "the language to write"},
                  flag::problem_format,
                  flag::cover,
                  flag::pack,
                  flag::cost_column,
                  flag::output,
                  flag::quiet},
        .examples = {"dlx export queens.dlx --to cnf >queens.cnf", "dlx export crews.txt --to lp --output crews.lp"},
        .run = run_export,
    };
}

}  // namespace dlx::app
