#include "dlx/sudoku/why.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/printer.hpp"
#include "sudoku/question.hpp"

namespace dlx::app {
namespace {

WordedAnswer explain(const sudoku::Grid& puzzle, const sudoku::Variant& variant, const Settings& settings) {
    const sudoku::WhyResult result = sudoku::why(puzzle, variant, settings);
    WordedAnswer answer{result.status, result.statistics, result.explanation, {{"explanation", result.explanation}}};
    if (result.conflict) answer.members.emplace_back("conflict", json_of_conflict(*result.conflict));
    if (result.solutions.empty()) return answer;
    Json solutions = Json::array();
    for (const sudoku::Grid& solution : result.solutions) solutions.push(json_of(solution));
    answer.members.emplace_back("solutions", solutions);
    if (result.solutions.size() > 1) return answer;
    answer.members.emplace_back("spare", json_of(result.spare, puzzle.shape()));
    answer.members.emplace_back("spare_together", json_of(result.spare_together, puzzle.shape()));
    answer.members.emplace_back("spare_rules", json_of(result.spare_rules, puzzle.shape()));
    answer.members.emplace_back("spare_rules_together", json_of(result.spare_rules_together, puzzle.shape()));
    return answer;
}

Exit run_sudoku_why(const Arguments& arguments) { return ask_in_words(arguments, explain); }

}  // namespace

Command sudoku_why_command() {
    return {
        .name = "sudoku why",
        .operands = "[FILE...]",
        .summary = "Find what conflicts in a Sudoku puzzle, or which givens and rules it does not need",
        .description =
            "For a puzzle with no solution, prints a minimal set of givens and rules that conflict, and the status is "
            "1. For one with a single solution, prints the givens and rules that can go. For one with several, prints "
            "where two of them differ.",
        .flags = flag::with_puzzle_flags({}),
        .examples = {"dlx sudoku why daily.sdk", "dlx sudoku generate --givens 30 | dlx sudoku why"},
        .run = run_sudoku_why,
    };
}

}  // namespace dlx::app
