#include "cover/flags.hpp"
#include "cover/question.hpp"

namespace dlx::app {
namespace {

Exit run_solve(const Arguments& arguments) {
    const std::optional<std::uint64_t> most = arguments.number("max", 1);
    const bool all = arguments.has("all");
    SymmetryFlags symmetries(arguments);
    const auto find_one = [&](const Problem& problem, Settings settings, Answer& answer) -> Ending {
        const std::optional<InvariantProblem> invariant = symmetries.invariant(problem, settings);
        const FirstResult result = first(invariant ? invariant->problem : problem, settings);
        if (result.status == Status::solved)
            answer.add(invariant ? invariant->expand(result.solution) : result.solution);
        return {result.status, result.statistics};
    };
    if (!all && !most) {
        for (const std::string flag : {"estimate", "checkpoint", "distinct", "symmetries"}) {
            if (arguments.has(flag)) throw Failure("--" + flag + " needs --all or --max");
        }
        return ask(arguments, {.name = "first", .search = find_one, .threads = 1, .symmetries = &symmetries});
    }
    const auto find_many = [&](const Problem& problem, Settings settings, Answer& answer) -> Ending {
        const auto has_enough = [&] { return most && answer.printed() >= *most; };
        if (has_enough()) return {Status::solved, {}, answer.printed()};
        const std::optional<InvariantProblem> invariant = symmetries.invariant(problem, settings);
        const auto visit = [&](std::span<const Option> options, const Count& keeping_it = 0) {
            invariant ? answer.add(invariant->expand(options)) : answer.add(options, {}, keeping_it);
            return has_enough() ? Next::stop : Next::more;
        };
        const CountResult result =
            symmetries.distinct() ? CountResult(for_each_distinct(problem, visit, symmetries.generators(), settings))
                                  : for_each(invariant ? invariant->problem : problem, visit, settings);
        return {result.status, result.statistics, result.count, "solutions so far: " + result.count.to_string()};
    };
    return ask(arguments,
               {.name = most ? "some" : "all", .search = find_many, .threads = 1, .symmetries = &symmetries});
}

}  // namespace

Command solve_command() {
    return {
        .name = "solve",
        .operands = "[FILE]",
        .summary = "Print a solution of an exact-cover problem, or all of them",
        .description =
            "Prints a solution's options, one a line, in input order, with an empty line between solutions. FILE is in "
            "Knuth's format, or is a 0/1 matrix (also from NumPy or Matrix Market), an OR-Library file, a miniexact "
            "file or a 0-1 program in MPS or LP format.",
        .flags = flag::with_long_search_flags({{"all", "", "print every solution"},
                                               {"max", "N", "print up to N solutions"},
                                               flag::distinct,
                                               flag::symmetries,
                                               flag::invariant,
                                               flag::threads_default_one}),
        .examples = {"printf 'a b c\\na b\\nb c\\nc\\n' | dlx solve", "dlx solve queens.dlx --max 3 --forbid @1",
                     "dlx solve queens.dlx --all --checkpoint queens.ck --output solutions.txt"},
        .run = run_solve,
        .marks_stops = true,
    };
}

}  // namespace dlx::app
