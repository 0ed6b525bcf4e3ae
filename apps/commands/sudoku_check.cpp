#include "common/json.hpp"
#include "dlx/sudoku/check.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/puzzle_file.hpp"
#include "support/output.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

using sudoku::Verdict;

std::string as_text(const Verdict& verdict) {
    std::string text = verdict.fault ? "invalid" : "valid";
    if (verdict.penalty) text += ", penalty " + std::to_string(*verdict.penalty);
    if (verdict.score) text += ", score " + std::to_string(*verdict.score);
    return text + (verdict.fault ? ": " + *verdict.fault : "") + "\n";
}

std::string as_json(const Verdict& verdict) {
    Json json = Json::object({{"valid", !verdict.fault}});
    if (verdict.penalty) json.set("penalty", *verdict.penalty);
    if (verdict.score) json.set("score", *verdict.score);
    if (verdict.fault) json.set("reason", *verdict.fault);
    return json.line();
}

/// A bad grid keeps its place, so that the later ones stay paired.
Exit check_pair(const Entry& posed, const Entry& answer, sudoku::CheckSettings standard, bool json, Output& output) {
    std::optional<Failure> failure = posed.failure ? posed.failure : answer.failure;
    try {
        if (!failure) {
            standard.variant = sudoku::variant_of(posed.puzzle, standard.variant);
            const Verdict verdict = sudoku::check(posed.puzzle.grid, answer.puzzle.grid, standard);
            output.write(json ? as_json(verdict) : as_text(verdict));
            return verdict.fault ? Exit::no_solution : Exit::answered;
        }
    } catch (const Error& error) {
        failure = posed.blame(error.what());
    }
    output.write(json ? Json::object({{"valid", false}, {"error", failure->what()}}).line() : "error\n");
    report(*failure);
    return Exit::bad_input;
}

Exit run_sudoku_check(const Arguments& arguments) {
    arguments.exclude("relaxed", "diagonal");
    arguments.exclude("relaxed", "regions");
    const std::vector<std::string>& paths = arguments.files();
    Output output(arguments);
    sudoku::CheckSettings standard{read_variant(arguments), read_weights(arguments), arguments.has("relaxed")};
    sudoku::ReadSettings settings = read_settings(arguments, standard.variant);
    PuzzleFile puzzles(paths[0], settings);
    Entry posed;
    bool has_puzzle = puzzles.next(posed);
    // A full grid has no blank to show that its 0 is a digit.
    if (posed.puzzle.layout.alphabet == sudoku::Alphabet::from_zero) settings.zero = sudoku::ReadSettings::Zero::digit;
    // Rules may state a size or regions, and their answer cannot.
    const sudoku::Shape shape = posed.puzzle.grid.shape();
    if (sudoku::Shape::of_side(shape.side()).box_height() == 1 || posed.puzzle.regions || shape.is_overlapping())
        settings.shape = shape;
    // An answer is a line or a block, whatever the form of its puzzle.
    if (settings.form > sudoku::ReadSettings::Form::block) settings.form = sudoku::ReadSettings::Form::any;
    PuzzleFile answers(paths[1], settings);
    Entry answer;

    Exit status = Exit::answered;
    for (; has_puzzle && answers.next(answer); has_puzzle = puzzles.next(posed)) {
        status = worse(status, check_pair(posed, answer, standard, arguments.has("json"), output));
    }
    if (has_puzzle || answers.next(answer)) {
        const Entry& odd = has_puzzle ? posed : answer;
        const char* const cause = has_puzzle ? "this puzzle has no answer" : "this answer has no puzzle";
        report(odd.failure.value_or(odd.blame(cause)));
        status = Exit::bad_input;
    }
    return output.finish(status);
}

}  // namespace

Command sudoku_check_command() {
    return {
        .name = "sudoku check",
        .operands = "PUZZLE ANSWER",
        .summary = "Check the answer to a Sudoku puzzle",
        .description =
            "Says whether the answer is full, keeps the givens, has no clash and obeys the puzzle's rules, and if not, "
            "why. It adds the penalty "
            "(the digits missing from rows, columns and boxes) and, at 9x9 or with --weights, the Target score.\n"
            "Files of several grids are paired in order, with a line for each pair.",
        .flags = flag::with_grid_flags(
            {{"relaxed", "", "accept clashes, as in the answers of 'dlx sudoku fill'"}, flag::weights},
            {flag::time_limit, flag::output, flag::json, flag::quiet}),
        .examples = {"dlx sudoku check daily.sdk mine.sdk",
                     "dlx sudoku fill givens.txt | dlx sudoku check givens.txt - --relaxed"},
        .run = run_sudoku_check,
    };
}

}  // namespace dlx::app
