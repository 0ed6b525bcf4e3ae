#include <cstddef>
#include <stop_token>
#include <vector>

#include "common/in_order.hpp"
#include "dlx/sudoku/booklet.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/puzzle_file.hpp"
#include "support/output.hpp"
#include "support/process.hpp"

namespace dlx::app {
namespace {

Exit run_sudoku_booklet(const Arguments& arguments) {
    sudoku::BookletSettings booklet;
    booklet.title = arguments.text("title").value_or(booklet.title);
    booklet.per_page = arguments.number("per-page", 1, sudoku::most_puzzles_per_page);
    Output output(arguments);
    const sudoku::Variant common = read_variant(arguments);

    // All is read first, so that a bad puzzle is refused before any is rated.
    std::vector<Entry> entries;
    for (const std::string& path : arguments.files()) {
        PuzzleFile file(path, read_settings(arguments, common));
        for (Entry entry; file.next(entry);) {
            if (entry.failure) throw Failure(*entry.failure);
            entries.push_back(entry);
        }
    }

    const Settings settings = search_settings(arguments);
    std::vector<sudoku::BookletPuzzle> puzzles;
    std::size_t taken = 0;
    const auto take = [&](std::size_t& at) { return (at = taken++) < entries.size(); };
    const auto work = [&](std::size_t at, const std::stop_token& stop) {
        const Entry& entry = entries[at];
        Settings own = settings;
        own.limits.time = time_left();
        own.limits.stop = stop;
        return entry.blaming([&] {
            sudoku::BookletPuzzle puzzle{entry.puzzle.grid, sudoku::variant_of(entry.puzzle, common),
                                         entry.puzzle.layout.alphabet};
            if (!sudoku::complete(puzzle, own)) throw stopped_while("rating " + entry.where());
            return puzzle;
        });
    };
    run_in_order<std::size_t>(settings.threads, settings.limits.stop, take, work,
                              [&](const sudoku::BookletPuzzle& puzzle) { puzzles.push_back(puzzle); });
    if (puzzles.size() < entries.size()) throw stopped_while("rating " + entries[puzzles.size()].where());
    output.write(sudoku::to_html(puzzles, booklet));
    return output.finish();
}

}  // namespace

Command sudoku_booklet_command() {
    return {
        .name = "sudoku booklet",
        .operands = "[FILE...]",
        .summary = "Lay out Sudoku puzzles and their solutions to print",
        .description =
            "Writes one HTML file that a browser prints on A4 or Letter: the puzzles in their order, numbered and "
            "graded, and then their solutions. If a puzzle is bad or does not have exactly one solution, or a limit is "
            "reached, there is no booklet.",
        .flags =
            flag::with_grid_flags({{"title", "TEXT", "the heading of every page (default: Sudoku)"},
                                   {"per-page", "N", "puzzles on a page, up to 12 (default: 4, or fewer if large)"}},
                                  {flag::threads, flag::time_limit, flag::output, flag::quiet}),
        .examples = {"dlx sudoku booklet puzzles.txt --output booklet.html",
                     "dlx sudoku generate --count 12 | dlx sudoku booklet --title 'For the train' --per-page 6"},
        .run = run_sudoku_booklet,
    };
}

}  // namespace dlx::app
