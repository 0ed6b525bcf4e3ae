#include <algorithm>

#include "dlx/sudoku/target.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/question.hpp"
#include "support/process.hpp"

namespace dlx::app {
namespace {

PuzzleAnswer best_of(const sudoku::Grid& puzzle, std::vector<Cost> weights, const sudoku::Variant& variant,
                     const Settings& settings) {
    if (weights.empty()) weights = sudoku::ring_weights(puzzle.shape());
    sudoku::TargetResult result = sudoku::target(puzzle, weights, variant, settings);
    PuzzleAnswer answer{result.status, result.statistics, std::move(result.solution)};
    if (answer.solution) answer.score = result.score;
    if (answer.status != Status::no_solution) answer.bound = result.bound;
    answer.weights = std::move(weights);
    return answer;
}

Exit run_sudoku_target(const Arguments& arguments) {
    const std::vector<Cost> weights = read_weights(arguments);
    const auto target = [&](std::span<const sudoku::Grid> puzzles, const sudoku::Variant& variant, Settings settings) {
        std::vector<PuzzleAnswer> answers;
        for (const sudoku::Grid& puzzle : puzzles) {
            settings.limits.time = time_left();
            answers.push_back(best_of(puzzle, weights, variant, settings));
        }
        return answers;
    };
    const bool shows = arguments.has("show") || arguments.has("layout");
    const bool may_score_below_zero = std::ranges::any_of(weights, [](Cost weight) { return weight < 0; });
    return ask_of_puzzles(arguments, {.ask = target,
                                      .none = may_score_below_zero ? "none" : "-1",
                                      .prints_solution = shows,
                                      .depends_on_threads = shows || arguments.has("svg") || arguments.has("json"),
                                      .is_a_contest = true});
}

}  // namespace

Command sudoku_target_command() {
    return {
        .name = "sudoku target",
        .operands = "[FILE...]",
        .summary = "Find the highest score of Target Sudoku puzzles",
        .description =
            "A full grid scores the sum of each digit times the weight of its cell. Prints the highest score of any "
            "completion of each puzzle, or -1 if there is none. Where a weight is negative, it prints 'none' for "
            "that.\n"
            "A search that a limit stopped prints its best score so far, or 'unknown', and standard error gives a "
            "proven bound.",
        .flags = flag::with_puzzle_flags(
            {{"show", "", "print the best grid under its score"}, flag::weights, flag::layout, flag::grid_svg}),
        .examples = {"dlx sudoku target sudoku.in --output sudoku.out",
                     "dlx sudoku target sudoku.in --show --svg best.svg",
                     "dlx sudoku target grid.txt --weights weights.txt"},
        .run = run_sudoku_target,
    };
}

}  // namespace dlx::app
