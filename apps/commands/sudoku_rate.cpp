#include "dlx/sudoku/hints.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/question.hpp"

namespace dlx::app {
namespace {

WordedAnswer grade_of(const sudoku::Grid& puzzle, const sudoku::Variant& variant, const Settings& settings) {
    const sudoku::RateResult result = sudoku::rate(puzzle, variant, settings);
    if (result.status != Status::solved) {
        return {result.status, result.statistics, result.status == Status::stopped ? "unknown\n" : "none\n"};
    }
    const std::string grade(result.grade ? name_of(*result.grade) : "several");
    WordedAnswer answer{result.status, result.statistics, grade + '\n', {{"grade", grade}}};
    if (!result.technique.empty()) answer.members.emplace_back("technique", result.technique);
    return answer;
}

Exit run_sudoku_rate(const Arguments& arguments) { return ask_in_words(arguments, grade_of); }

}  // namespace

Command sudoku_rate_command() {
    return {
        .name = "sudoku rate",
        .operands = "[FILE...]",
        .summary = "Grade Sudoku puzzles by the hardest step that they need",
        .description =
            "Prints 'singles', 'rules', 'locked-candidates', 'subsets' or 'fish' for each puzzle, or 'beyond' if the "
            "steps of 'dlx sudoku hint' do not finish it. One with no solution prints 'none', and one with more than "
            "one 'several'.",
        .flags = flag::with_grid_flags({}, {flag::threads, flag::time_limit, flag::puzzle_work_limit, flag::output,
                                            flag::json, flag::stats, flag::quiet}),
        .examples = {"dlx sudoku rate puzzles.txt",
                     "dlx sudoku generate --count 100 | dlx sudoku rate | sort | uniq -c"},
        .run = run_sudoku_rate,
    };
}

}  // namespace dlx::app
