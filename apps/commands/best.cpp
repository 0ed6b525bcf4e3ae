#include "cover/flags.hpp"
#include "cover/question.hpp"

namespace dlx::app {
namespace {

Exit run_best(const Arguments& arguments) {
    const Goal goal{.maximize = arguments.has("maximize"),
                    .top = arguments.number("top", 1, 1'000'000'000).value_or(1),
                    .better_than = arguments.integer("better-than")};
    const auto search = [&](const Problem& problem, const Settings& settings, Answer& answer) {
        const BestResult result = best(problem, goal, settings);
        for (const auto& [cost, options] : result.solutions) answer.add(options, "| cost " + std::to_string(cost));
        Ending ending{result.status, result.statistics};
        ending.caveat = std::string("no solution costs ") + (goal.maximize ? "more" : "less") + " than " +
                        std::to_string(result.bound);
        if (!result.solutions.empty()) ending.members.set("cost", result.solutions.front().cost);
        if (result.status != Status::no_solution) ending.members.set("bound", result.bound);
        return ending;
    };
    return ask(arguments, {"best", search, goal});
}

}  // namespace

Command best_command() {
    return {
        .name = "best",
        .operands = "[FILE]",
        .summary = "Find the cheapest or dearest solutions of an exact-cover problem",
        .description =
            "Prints '| cost C', then the options. A search that is stopped prints the best so far, and a bound that no "
            "solution beats.",
        .flags = flag::with_long_search_flags({{"maximize", "", "find the highest cost, not the lowest"},
                                               {"top", "K", "print the K best solutions, best first"},
                                               {"better-than", "COST", "look only for solutions that beat COST"},
                                               flag::threads}),
        .examples = {"dlx best crews.txt", "dlx best rota.dlx --maximize --top 3",
                     "dlx best crews.txt --time-limit 60"},
        .run = run_best,
        .marks_stops = true,
    };
}

}  // namespace dlx::app
