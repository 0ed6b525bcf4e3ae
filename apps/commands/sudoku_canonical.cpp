#include "dlx/sudoku/canonical.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/printer.hpp"
#include "sudoku/question.hpp"

namespace dlx::app {
namespace {

WordedAnswer canonical_of(const sudoku::Grid& puzzle, const sudoku::Variant& variant, const Settings& settings) {
    if (variant.diagonals || variant.regions || !variant.eliminated.empty() || !variant.rules.empty()) {
        throw Error("only a plain puzzle, without pencil marks, has a canonical form");
    }
    const std::optional<sudoku::Grid> image = sudoku::canonical(puzzle, settings.limits);
    if (!image) return {Status::stopped, {}, "unknown\n"};
    return {Status::solved, {}, sudoku::write_grid(*image, line_layout(*image)), {{"canonical", json_of(*image)}}};
}

}  // namespace

Command sudoku_canonical_command() {
    return {
        .name = "sudoku canonical",
        .operands = "[FILE...]",
        .summary = "Write equivalent Sudoku puzzles alike",
        .description =
            "Prints one line for each plain puzzle. Two puzzles get the same line just if one becomes the other by "
            "renaming digits, reordering bands, stacks and the lines within them, and transposing.",
        .flags = {flag::box, flag::sudoku_format, flag::zero, flag::threads, flag::time_limit, flag::output, flag::json,
                  flag::quiet},
        .examples = {"dlx sudoku canonical puzzles.txt | sort -u"},
        .run = [](const Arguments& arguments) { return ask_in_words(arguments, canonical_of); },
    };
}

}  // namespace dlx::app
