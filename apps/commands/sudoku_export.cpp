#include "dlx/formats.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "dlx/sudoku/target.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/puzzle_file.hpp"
#include "support/output.hpp"

namespace dlx::app {
namespace {

std::string preamble(const sudoku::EncodeSettings& settings) {
    std::string text =
        "| Sudoku: p2.3 is the cell in row 2 and column 3; r2.7, c2.7, b2.7 and d2.7 are digit 7 in the\n"
        "| second row, column, box and diagonal.\n";
    if (!settings.variant.rules.empty()) {
        text +=
            "| The colour of v2.3 is that cell's digit. Items such as cage4.1 serve the fourth rule, and sums.1 the "
            "sums.\n";
    }
    if (settings.relaxed) text += "| For the least penalty: dlx partial FILE --must 'p*' --overlap\n";
    if (!settings.weights.empty()) text += "| For the highest score: dlx best FILE --maximize\n";
    return text;
}

Exit run_sudoku_export(const Arguments& arguments) {
    arguments.exclude("relaxed", "target");
    arguments.exclude("relaxed", "weights");
    Output output(arguments);
    sudoku::EncodeSettings settings{
        .variant = read_variant(arguments), .relaxed = arguments.has("relaxed"), .standalone = true};
    settings.weights = read_weights(arguments);
    const Entry entry = PuzzleFile(arguments.files().front(), read_settings(arguments, settings.variant)).only();
    const sudoku::Puzzle& puzzle = entry.puzzle;
    settings.variant = entry.blaming([&] { return sudoku::variant_of(puzzle, settings.variant); });
    if (settings.weights.empty() && arguments.has("target"))
        settings.weights = sudoku::ring_weights(puzzle.grid.shape());
    const auto encode = [&] { return write_problem(sudoku::Encoding(puzzle.grid, settings).problem()); };
    const std::string problem = entry.blaming(encode);
    output.write(preamble(settings));
    output.write(problem);
    return output.finish();
}

}  // namespace

Command sudoku_export_command() {
    return {
        .name = "sudoku export",
        .operands = "[FILE]",
        .summary = "Write a Sudoku puzzle as an exact-cover problem",
        .description =
            "Prints the matrix of one puzzle in Knuth's text format, with an option for each given and for each "
            "digit that an empty cell may take.",
        .flags = flag::with_grid_flags(
            {{"target", "", "give each option its Target score as its cost, for 'dlx best --maximize'"},
             flag::weights,
             {"relaxed", "", "let digits clash, for \"dlx partial --must 'p*' --overlap\""}},
            {flag::time_limit, flag::output, flag::quiet}),
        .examples = {"dlx sudoku export daily.sdk --output daily.dlx",
                     "dlx sudoku export sudoku.in --target | dlx best --maximize"},
        .run = run_sudoku_export,
    };
}

}  // namespace dlx::app
