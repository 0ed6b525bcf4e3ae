#include "dlx/sudoku/solve.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/question.hpp"
#include "sudoku/solutions.hpp"

namespace dlx::app {
namespace {

std::vector<PuzzleAnswer> solve(std::span<const sudoku::Grid> puzzles, const sudoku::Variant& variant,
                                const Settings& settings) {
    std::vector<PuzzleAnswer> answers;
    answers.reserve(puzzles.size());
    for (sudoku::SolveResult& result : sudoku::solve_each(puzzles, variant, settings)) {
        answers.push_back({result.status, result.statistics, std::move(result.solution)});
    }
    return answers;
}

Exit run_sudoku_solve(const Arguments& arguments) {
    arguments.exclude("all", "svg");
    arguments.exclude("max", "svg");
    if (arguments.has("all") || arguments.has("max")) return list_solutions(arguments, arguments.number("max", 1));
    if (arguments.has("unsolved") && !arguments.has("svg")) throw Failure("--unsolved needs --svg");
    return ask_of_puzzles(arguments, {.ask = solve,
                                      .none = "none",
                                      .status_of_none = Exit::no_solution,
                                      .prints_solution = true,
                                      .depends_on_threads = true,
                                      .notes_second_solution = true});
}

}  // namespace

Command sudoku_solve_command() {
    return {
        .name = "sudoku solve",
        .operands = "[FILE...]",
        .summary = "Solve Sudoku puzzles",
        .description =
            "Prints a solution of each puzzle, laid out as the puzzle was, or 'none' if it is proved that there is "
            "none. A bad puzzle prints 'error', and one that a limit stopped prints 'unknown'.\n"
            "Puzzles may be of any size, and stand one a line, in blocks, as pencil marks or in any other form that "
            "--format lists. Threads share out the puzzles, and the answers keep their order.\n"
            "A puzzle may have rules, such as 'cage 15 r1c3 r1c4' or '.Thermo~R1C1~R1C2'. On a terminal, a lone puzzle "
            "with a second solution gets a note.",
        .flags = flag::with_puzzle_flags({{"all", "", "print every solution"},
                                          {"max", "N", "print up to N solutions of each puzzle"},
                                          flag::layout,
                                          flag::grid_svg,
                                          {"unsolved", "", "have --svg draw the puzzle, and not its solution"}}),
        .examples = {"dlx sudoku solve puzzles.txt", "dlx sudoku solve daily.sdk --layout pretty --svg daily.svg",
                     "dlx sudoku solve jigsaw.txt --regions regions.txt",
                     "printf 'size 4\\ngiven r1c1 1\\nthermo r2c1 r2c2\\n' | dlx sudoku solve --max 3"},
        .run = run_sudoku_solve,
    };
}

}  // namespace dlx::app
