#include "dlx/sudoku/solve.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/question.hpp"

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
    return ask_of_puzzles(arguments, {.ask = solve,
                                      .none = "none",
                                      .status_of_none = Exit::no_solution,
                                      .prints_solution = true,
                                      .depends_on_threads = true});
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
            "--format lists. Threads share out the puzzles, and the answers keep their order.",
        .flags = flag::with_puzzle_flags({flag::layout, flag::grid_svg}),
        .examples = {"dlx sudoku solve puzzles.txt", "dlx sudoku solve daily.sdk --layout pretty --svg daily.svg",
                     "dlx sudoku solve jigsaw.txt --regions regions.txt"},
        .run = run_sudoku_solve,
    };
}

}  // namespace dlx::app
