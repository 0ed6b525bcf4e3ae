#include "cover/flags.hpp"
#include "cover/question.hpp"

namespace dlx::app {
namespace {

Exit run_sample(const Arguments& arguments) {
    const std::uint64_t wanted = arguments.number("max", 1).value_or(1);
    const auto search = [&](const Problem& problem, const Settings& settings, Answer& answer) -> Ending {
        const auto visit = [&](std::span<const Option> options) {
            answer.add(options);
            return answer.printed() < wanted ? Next::more : Next::stop;
        };
        const CountResult result = sample(problem, visit, settings);
        return {result.status, result.statistics, result.count, "solutions drawn: " + result.count.to_string()};
    };
    return ask(arguments, {.name = "sample", .search = search, .threads = 1});
}

}  // namespace

Command sample_command() {
    return {
        .name = "sample",
        .operands = "[FILE]",
        .summary = "Draw solutions of an exact-cover problem uniformly at random",
        .description =
            "Draws are independent, so a solution may come twice. They are printed as by 'dlx solve', and the same "
            "seed gives the same draws. The solutions are counted first, so this takes at least as long as 'dlx "
            "count'.",
        .flags = flag::with_search_flags({{"max", "N", "draw N solutions (default: 1)"}, flag::threads_default_one}),
        .examples = {"dlx sample dominoes.dlx --max 5 --seed 7"},
        .run = run_sample,
        .marks_stops = true,
    };
}

}  // namespace dlx::app
