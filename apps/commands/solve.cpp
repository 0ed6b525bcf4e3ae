#include "cover/flags.hpp"
#include "cover/question.hpp"

namespace dlx::app {
namespace {

Ending find_one(const Problem& problem, const Settings& settings, Answer& answer) {
    const FirstResult result = first(problem, settings);
    if (result.status == Status::solved) answer.add(result.solution);
    return {result.status, result.statistics};
}

Exit run_solve(const Arguments& arguments) {
    const std::optional<std::uint64_t> most = arguments.number("max", 1);
    const bool all = arguments.has("all");
    if (!all && !most) {
        for (const std::string flag : {"estimate", "checkpoint"}) {
            if (arguments.has(flag)) throw Failure("--" + flag + " needs --all or --max");
        }
        return ask(arguments, {.name = "first", .search = find_one, .threads = 1});
    }
    const auto find_many = [&](const Problem& problem, const Settings& settings, Answer& answer) -> Ending {
        const auto has_enough = [&] { return most && answer.printed() >= *most; };
        if (has_enough()) return {Status::solved, {}, answer.printed()};
        const auto visit = [&](std::span<const Option> options) {
            answer.add(options);
            return has_enough() ? Next::stop : Next::more;
        };
        const CountResult result = for_each(problem, visit, settings);
        return {result.status, result.statistics, result.count, "solutions so far: " + result.count.to_string()};
    };
    return ask(arguments, {.name = most ? "some" : "all", .search = find_many, .threads = 1});
}

}  // namespace

Command solve_command() {
    return {
        .name = "solve",
        .operands = "[FILE]",
        .summary = "Print a solution of an exact-cover problem, or all of them",
        .description =
            "Prints a solution's options, one a line, in input order, with an empty line between solutions. FILE is in "
            "Knuth's format, or is a 0/1 matrix (also from NumPy or Matrix Market), an OR-Library file or a miniexact "
            "file.",
        .flags = flag::with_long_search_flags(
            {{"all", "", "print every solution"}, {"max", "N", "print up to N solutions"}, flag::threads_default_one}),
        .examples = {"printf 'a b c\\na b\\nb c\\nc\\n' | dlx solve", "dlx solve queens.dlx --max 3 --forbid @1",
                     "dlx solve queens.dlx --all --checkpoint queens.ck --output solutions.txt"},
        .run = run_solve,
        .marks_stops = true,
    };
}

}  // namespace dlx::app
