#include "dlx/sudoku/hints.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/question.hpp"
#include "support/figures.hpp"

namespace dlx::app {
namespace {

WordedAnswer grade_of(const sudoku::Grid& puzzle, const sudoku::Variant& variant, const Settings& settings,
                      bool prints_rating) {
    const sudoku::RateResult result = sudoku::rate(puzzle, variant, settings);
    if (result.status != Status::solved) {
        return {result.status, result.statistics, result.status == Status::stopped ? "unknown\n" : "none\n"};
    }
    const std::string grade(result.grade ? name_of(*result.grade) : "several");
    WordedAnswer answer{result.status, result.statistics, grade + '\n', {{"grade", grade}}};
    if (!result.technique.empty()) answer.members.emplace_back("technique", result.technique);
    if (result.rating) answer.members.emplace_back("rating", *result.rating);
    if (result.rating && prints_rating) answer.text = grade + ' ' + fixed(*result.rating, 1) + '\n';
    return answer;
}

Exit run_sudoku_rate(const Arguments& arguments) {
    const bool prints_rating = arguments.has("rating");
    return ask_in_words(arguments,
                        [&](const sudoku::Grid& puzzle, const sudoku::Variant& variant, const Settings& settings) {
                            return grade_of(puzzle, variant, settings, prints_rating);
                        });
}

}  // namespace

Command sudoku_rate_command() {
    return {
        .name = "sudoku rate",
        .operands = "[FILE...]",
        .summary = "Grade Sudoku puzzles by the hardest step that they need",
        .description =
            "Prints 'singles', 'rules', 'locked-candidates', 'subsets', 'fish', 'sums', 'wings', 'uniqueness', "
            "'chains' or 'forcing-chains' for each puzzle, or 'beyond' if the steps of 'dlx sudoku hint' do not finish "
            "it. One with no solution prints 'none', and one with more than one 'several'.",
        .flags = flag::with_grid_flags({{"rating", "", "also print a number on Sukaku Explainer's scale"}},
                                       {flag::threads, flag::time_limit, flag::puzzle_work_limit, flag::output,
                                        flag::json, flag::stats, flag::quiet}),
        .examples = {"dlx sudoku rate puzzles.txt --rating",
                     "dlx sudoku generate --count 100 | dlx sudoku rate | sort | uniq -c"},
        .run = run_sudoku_rate,
    };
}

}  // namespace dlx::app
