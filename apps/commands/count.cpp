#include "cover/flags.hpp"
#include "cover/question.hpp"

namespace dlx::app {
namespace {

Ending search(const Problem& problem, const Settings& settings, Answer& answer) {
    const CountResult result = count(problem, settings);
    answer.add_text(result.count.to_string() + "\n");
    return {result.status, result.statistics, result.count, "the count is a lower bound"};
}

}  // namespace

Command count_command() {
    return {
        .name = "count",
        .operands = "[FILE]",
        .summary = "Count the solutions of an exact-cover problem",
        .description =
            "Prints the exact number, however large. Where it pays, subproblems are remembered, so that solutions are "
            "counted without being visited.",
        .flags = flag::with_long_search_flags({flag::threads}),
        .examples = {"dlx count queens.dlx", "dlx count queens.dlx --estimate",
                     "dlx count queens.dlx --shard 3/64 --json --output shard-3.json"},
        .run =
            [](const Arguments& arguments) {
                return ask(arguments, {"count", search});
            },
    };
}

}  // namespace dlx::app
