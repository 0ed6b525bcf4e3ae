#include "dlx/sudoku/check.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/puzzle_file.hpp"
#include "support/json.hpp"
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

/// One of the two files, in which a bad grid keeps its place so that the later ones stay paired.
struct Side {
    Side(const std::string& path, const sudoku::ReadSettings& settings) : file(path, settings) {}

    bool next() {
        failure.reset();
        try {
            return file.next(current);
        } catch (const Failure& error) {
            if (error.status() == Exit::stopped) throw;
            failure = error;
            return true;
        }
    }

    PuzzleFile file;
    sudoku::Puzzle current;
    std::optional<Failure> failure;
};

Exit check_pair(const Side& puzzle, const Side& answer, sudoku::CheckSettings& standard, bool json, Output& output) {
    std::optional<Failure> failure = puzzle.failure ? puzzle.failure : answer.failure;
    try {
        if (!failure) {
            standard.variant.eliminated = puzzle.current.eliminated;
            const Verdict verdict = sudoku::check(puzzle.current.grid, answer.current.grid, standard);
            output.write(json ? as_json(verdict) : as_text(verdict));
            return verdict.fault ? Exit::no_solution : Exit::answered;
        }
    } catch (const Error& error) {
        failure.emplace(puzzle.file.name(), puzzle.current.line, error.what());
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
    Side puzzles(paths[0], settings);
    bool has_puzzle = puzzles.next();
    // A full grid has no blank to show that its 0 is a digit.
    if (puzzles.current.layout.alphabet == sudoku::Alphabet::from_zero)
        settings.zero = sudoku::ReadSettings::Zero::digit;
    // An answer is a line or a block, whatever the form of its puzzle.
    if (settings.form > sudoku::ReadSettings::Form::block) settings.form = sudoku::ReadSettings::Form::any;
    Side answers(paths[1], settings);

    Exit status = Exit::answered;
    for (; has_puzzle && answers.next(); has_puzzle = puzzles.next()) {
        status = worse(status, check_pair(puzzles, answers, standard, arguments.has("json"), output));
    }
    if (has_puzzle || answers.next()) {
        const Side& longer = has_puzzle ? puzzles : answers;
        const char* const cause = has_puzzle ? "this puzzle has no answer" : "this answer has no puzzle";
        report(longer.failure.value_or(Failure(longer.file.name(), longer.current.line, cause)));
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
            "Says whether the answer is full, keeps the givens and has no clash, and if not, why. It adds the penalty "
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
