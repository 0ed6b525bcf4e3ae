#include "dlx/formats.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "dlx/sudoku/target.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/puzzle_file.hpp"
#include "support/output.hpp"

namespace dlx::app {
namespace {

constexpr Flag export_site{"to", "dlx|fpuzzles|sudokupad|iss",
                           "an exact-cover problem (default), or a link to that page"};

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
    const std::optional<sudoku::Site> site = choice(arguments, export_site, sudoku::site_names());
    for (const char* flag : {"target", "weights", "relaxed"}) {
        if (site) arguments.exclude("to", flag);
    }
    if (site.value_or(sudoku::Site::iss) == sudoku::Site::iss && (arguments.has("title") || arguments.has("author")))
        throw Failure("--title and --author need --to fpuzzles or --to sudokupad");
    Output output(arguments);
    sudoku::EncodeSettings settings{
        .variant = read_variant(arguments), .relaxed = arguments.has("relaxed"), .standalone = true};
    settings.weights = read_weights(arguments);
    const Entry entry = PuzzleFile(arguments.files().front(), read_settings(arguments, settings.variant)).only();
    const sudoku::Puzzle& puzzle = entry.puzzle;
    settings.variant = entry.blaming([&] { return sudoku::variant_of(puzzle, settings.variant); });
    if (site) {
        const sudoku::Credits credits{arguments.text("title").value_or(""), arguments.text("author").value_or("")};
        output.write(entry.blaming([&] { return write_link(puzzle.grid, settings.variant, *site, credits) + '\n'; }));
        return output.finish();
    }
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
        .summary = "Write a Sudoku puzzle as an exact-cover problem or a link",
        .description =
            "Prints the matrix of one puzzle in Knuth's text format, with an option for each given and for each "
            "digit that an empty cell may take.\n"
            "With --to, it prints a link that opens the puzzle in f-puzzles, SudokuPad or Interactive Sudoku Solver.",
        .flags = flag::with_grid_flags(
            {export_site,
             {"title", "TEXT", "the title in a link"},
             {"author", "NAME", "the author in a link"},
             {"target", "", "give each option its Target score as its cost, for 'dlx best --maximize'"},
             flag::weights,
             {"relaxed", "", "let digits clash, for \"dlx partial --must 'p*' --overlap\""}},
            {flag::time_limit, flag::output, flag::quiet}),
        .examples = {"dlx sudoku export daily.sdk --output daily.dlx",
                     "dlx sudoku export daily.sdk --to sudokupad --title Monday",
                     "dlx sudoku export sudoku.in --target | dlx best --maximize"},
        .run = run_sudoku_export,
    };
}

}  // namespace dlx::app
