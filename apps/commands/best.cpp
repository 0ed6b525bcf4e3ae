#include <algorithm>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "cover/costs.hpp"
#include "cover/flags.hpp"
#include "cover/question.hpp"
#include "dlx/answers.hpp"
#include "dlx/formats.hpp"
#include "support/input.hpp"

namespace dlx::app {
namespace {

/// A figure with more decimals than the costs is rounded to the one that the same costs beat.
Cost cost_to_beat(const Arguments& arguments, const Problem& problem, bool maximize) {
    const unsigned decimals = problem.cost_decimals();
    const std::optional<Decimal> given = to_decimal(*arguments.text("better-than"), decimals);
    if (!given) arguments.reject("better-than", "a cost, such as 120 or 2.75");
    if (given->decimals <= decimals) {
        return given->with_decimals(decimals).value_or(given->units < 0 ? -max_total_cost - 1 : max_total_cost + 1);
    }
    const Cost below = given->units / power_of_ten(given->decimals - decimals) - (given->units < 0 ? 1 : 0);
    return maximize ? below : below + 1;
}

double wanted_gap(const Arguments& arguments) {
    std::string text = arguments.text("gap").value_or("0");
    if (text.ends_with('%')) text.pop_back();
    const double percent = to_number<double>(text).value_or(-1);
    if (percent >= 0 && percent <= 100) return percent / 100;
    arguments.reject("gap", "a percentage from 0 to 100, such as 0.5");
}

/// The best of the solutions in a file, which may be all that an earlier run printed.
Solution best_in(const std::string& path, const ProblemFile& file, bool maximize) {
    const Problem& problem = file.problem;
    const std::vector<Solution> solutions = Input(path).parse([&](std::string_view text) {
        refuse_json(text);
        return read_solutions(problem, text, file.program);
    });
    return *std::ranges::min_element(solutions, {}, [&](const Solution& solution) {
        Cost cost = 0;
        for (const Option option : solution) cost += problem.cost(option);
        return maximize ? -cost : cost;
    });
}

/// Identical options are printed alike, so a line stands for whichever of them --force and --forbid call for.
Solution with_allowed_twins(const Solution& solution, const Problem& problem, const Settings& settings) {
    std::vector<std::string> texts;
    for (const Option option : solution) texts.push_back(write_option(problem, option));
    const std::vector<std::vector<Option>> twins = find_options(problem, texts);
    std::set<Option> chosen;
    for (std::size_t place = 0; place < solution.size(); ++place) {
        const auto drawbacks = [&](Option twin) {
            return std::tuple(chosen.contains(twin) || problem.cost(twin) != problem.cost(solution[place]),
                              std::ranges::binary_search(settings.forbidden, twin),
                              !std::ranges::binary_search(settings.forced, twin));
        };
        chosen.insert(*std::ranges::min_element(twins[place], {}, drawbacks));
    }
    return {chosen.begin(), chosen.end()};
}

Ending search_best(const Problem& problem, Goal goal, const Settings& settings, Answer& answer, bool improving,
                   const SymmetryFlags& symmetries) {
    const auto print = [&](const CostedSolution& found, const Count& keeping_it = 0) {
        answer.add(found.options, "| cost " + cost_text(problem, found.cost), keeping_it);
    };
    if (improving) goal.on_improvement = [&](const CostedSolution& found) { print(found), answer.flush(); };
    if (goal.start && answer.program().variables.empty() && settings.forced.size() + settings.forbidden.size() > 0) {
        goal.start = with_allowed_twins(*goal.start, problem, settings);
    }
    const BestDistinctResult result = symmetries.distinct()
                                          ? best_distinct(problem, goal, symmetries.generators(), settings)
                                          : BestDistinctResult{best(problem, goal, settings), {}, 0};
    for (std::size_t at = 0; at < result.solutions.size() && !improving; ++at) {
        print(result.solutions[at], symmetries.distinct() ? result.symmetries[at] : 0);
    }

    Ending ending{result.status, result.statistics};
    if (result.status == Status::no_solution) return ending;
    ending.caveat = std::string("no solution costs ") + (goal.maximize ? "more" : "less") + " than " +
                    cost_text(problem, result.bound);
    ending.members = optimum_members(result, problem.cost_decimals());
    if (result.status == Status::solved && result.bound != result.solutions.front().cost) {
        answer.add_text("| " + describe_gap(result.solutions.front().cost, result.bound) + ": " + ending.caveat + "\n");
    }
    return ending;
}

Exit run_best(const Arguments& arguments) {
    for (const char* flag : {"improving", "gap", "start"}) arguments.exclude(flag, "shard");
    for (const char* flag : {"improving", "gap"}) arguments.exclude(flag, "top");
    Goal goal{.maximize = arguments.has("maximize"),
              .top = static_cast<std::size_t>(arguments.number("top", 1, 1'000'000'000).value_or(1)),
              .gap = wanted_gap(arguments)};
    const auto complete_goal = [&](const ProblemFile& file) {
        goal.maximize = goal.maximize || file.program.maximize;
        if (arguments.has("better-than")) goal.better_than = cost_to_beat(arguments, file.problem, goal.maximize);
        if (const auto path = arguments.text("start")) goal.start = best_in(*path, file, goal.maximize);
        return goal;
    };
    SymmetryFlags symmetries(arguments);
    const auto search = [&](const Problem& problem, const Settings& settings, Answer& answer) {
        return search_best(problem, goal, settings, answer, arguments.has("improving"), symmetries);
    };
    return ask(arguments, {.name = "best", .search = search, .goal = complete_goal, .symmetries = &symmetries});
}

}  // namespace

Command best_command() {
    return {
        .name = "best",
        .operands = "[FILE]",
        .summary = "Find the cheapest or dearest solutions of an exact-cover problem",
        .description =
            "Prints '| cost C', then the options. A search that is stopped, by a limit or by --gap, prints the best so "
            "far, and a bound that no solution beats.",
        .flags = flag::with_long_search_flags(
            {{"maximize", "", "find the highest cost, not the lowest; an MPS or LP file may ask so itself"},
             {"top", "K", "print the K best solutions, best first"},
             {"better-than", "COST", "look only for solutions that beat COST"},
             {"improving", "", "print each better solution as it is found, so the best is last"},
             {"gap", "PERCENT", "stop once the bound is within PERCENT of the cost"},
             {"start", "FILE", "begin from the best solution in FILE"},
             flag::distinct,
             flag::symmetries,
             flag::threads}),
        .examples = {"dlx best crews.txt", "dlx best rota.dlx --maximize --top 3",
                     "dlx best crews.txt --cover --improving --gap 0.5 --time-limit 60"},
        .run = run_best,
        .marks_stops = true,
    };
}

}  // namespace dlx::app
