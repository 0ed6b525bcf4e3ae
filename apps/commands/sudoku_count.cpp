#include "dlx/sudoku/solve.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/question.hpp"

namespace dlx::app {
namespace {

Exit run_sudoku_count(const Arguments& arguments) {
    const std::optional<std::uint64_t> most = arguments.number("max", 1);
    const auto count = [&](std::span<const sudoku::Grid> puzzles, const sudoku::Variant& variant,
                           const Settings& settings) {
        std::vector<PuzzleAnswer> answers;
        answers.reserve(puzzles.size());
        for (CountResult& result : sudoku::count_each(puzzles, most, variant, settings)) {
            answers.push_back(
                {.status = result.status, .statistics = result.statistics, .count = std::move(result.count)});
        }
        return answers;
    };
    return ask_of_puzzles(arguments, {.ask = count, .none = "0"});
}

}  // namespace

Command sudoku_count_command() {
    return {
        .name = "sudoku count",
        .operands = "[FILE...]",
        .summary = "Count the solutions of Sudoku puzzles",
        .description =
            "Prints one number for each puzzle, or 'error' for a bad one. With --max 2, a proper puzzle prints 1.\n"
            "A count that a limit or Ctrl-C stopped is a lower bound: standard error says so, and the status is 3.",
        .flags = flag::with_puzzle_flags({{"max", "N", "stop counting a puzzle's solutions at N"}, flag::memory_limit}),
        .examples = {"dlx sudoku count puzzles.txt --max 2", "dlx sudoku count sparse.sdk --time-limit 60"},
        .run = run_sudoku_count,
    };
}

}  // namespace dlx::app
