#include "dlx/sudoku/candidates.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/printer.hpp"
#include "sudoku/question.hpp"

namespace dlx::app {
namespace {

Exit run_sudoku_candidates(const Arguments& arguments) {
    const auto write = arguments.text("layout") == "line" ? sudoku::write_candidate_line : sudoku::write_candidate_grid;
    const bool as_json = arguments.has("json");
    return ask_in_words(
        arguments, [&](const sudoku::Grid& puzzle, const sudoku::Variant& variant, const Settings& settings) {
            if (puzzle.shape().digit_count() > sudoku::max_side_with_rules && !as_json) {
                throw Error("above " + std::to_string(sudoku::max_side_with_rules) + " rows, candidates need --json");
            }
            const sudoku::CandidatesResult result = sudoku::candidates(puzzle, variant, settings);
            WordedAnswer answer{result.status, result.statistics, "none\n"};
            if (result.status == Status::no_solution) return answer;
            answer.caveat = "some of its candidates may be false";
            if (as_json) answer.members = {{"candidates", json_of_candidates(result.candidates, puzzle.shape())}};
            if (!as_json) answer.text = write(result.candidates, puzzle.shape(), variant);
            return answer;
        });
}

}  // namespace

Command sudoku_candidates_command() {
    return {
        .name = "sudoku candidates",
        .operands = "[FILE...]",
        .summary = "Find the digits that each Sudoku cell has in some solution",
        .description =
            "Prints the true candidates of each puzzle, or 'none' if it has no solution. Both layouts read back as "
            "pencil marks, with the puzzle's rules; for a plain 9x9 grid a line has 729 characters.\n"
            "If a limit stops it, it prints all that are not yet ruled out, and the status is 3.",
        .flags = flag::with_puzzle_flags({{"layout", "line|pretty", "how to write the candidates (default: pretty)"}}),
        .examples = {"dlx sudoku candidates sparse.sdk", "dlx sudoku candidates sparse.sdk --layout line"},
        .run = run_sudoku_candidates,
    };
}

}  // namespace dlx::app
