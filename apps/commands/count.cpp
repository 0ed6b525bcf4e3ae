#include "cover/flags.hpp"
#include "cover/question.hpp"

namespace dlx::app {
namespace {

Exit run_count(const Arguments& arguments) {
    SymmetryFlags symmetries(arguments);
    const auto search = [&](const Problem& problem, Settings settings, Answer& answer) -> Ending {
        const std::optional<InvariantProblem> invariant = symmetries.invariant(problem, settings);
        const CountResult result = symmetries.distinct()
                                       ? CountResult(count_distinct(problem, symmetries.generators(), settings))
                                       : count(invariant ? invariant->problem : problem, settings);
        answer.add_text(result.count.to_string() + "\n");
        return {result.status, result.statistics, result.count, "the count is a lower bound"};
    };
    return ask(arguments, {.name = "count", .search = search, .symmetries = &symmetries});
}

}  // namespace

Command count_command() {
    return {
        .name = "count",
        .operands = "[FILE]",
        .summary = "Count the solutions of an exact-cover problem",
        .description =
            "Prints the exact number, however large. Where it pays, symmetry is used and subproblems are remembered, "
            "so that solutions are "
            "counted without being visited.",
        .flags = flag::with_long_search_flags({flag::distinct, flag::symmetries, flag::invariant, flag::threads}),
        .examples = {"dlx count queens.dlx", "dlx count queens.dlx --distinct", "dlx count queens.dlx --estimate",
                     "dlx count queens.dlx --shard 3/64 --json --output shard-3.json"},
        .run = run_count,
    };
}

}  // namespace dlx::app
