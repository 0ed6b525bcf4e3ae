#include <algorithm>
#include <optional>
#include <string>

#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/text.hpp"
#include "support/flags.hpp"
#include "support/json.hpp"
#include "support/output.hpp"
#include "support/penalty_map.hpp"
#include "support/process.hpp"
#include "support/sudoku_input.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

/// How long the search may take if the whole process is to end within `limit`.
Seconds search_time(Seconds limit, sudoku::Shape shape) {
    // What is held back covers writing the answer, and a busy machine that keeps us waiting at the worst moment.
    const Seconds for_writing(shape.cell_count() * 150e-9);
    const Seconds for_delays = std::min(limit * 0.06, Seconds(1));
    return std::max(Seconds(0), limit - since_start() - for_writing - for_delays);
}

sudoku::FillSettings fill_settings(const Arguments& arguments, sudoku::Shape shape) {
    const Settings common = search_settings(arguments);
    sudoku::FillSettings settings{.limits = common.limits, .threads = common.threads, .seed = common.seed};
    std::optional<Seconds> limit = arguments.seconds("time-limit");
    if (settings.limits.work) {
        if (!arguments.has("threads")) settings.threads = 1;
    } else if (!limit) {
        limit = sudoku::default_fill_time(shape);
    }
    if (limit) settings.limits.time = search_time(*limit, shape);
    // Threads that wait for a core would hold up the others at every step of the plan.
    if (!settings.limits.work) settings.threads = std::min(settings.threads, usable_cores());
    if (progress_visible()) {
        settings.on_progress = [](const sudoku::FillProgress& progress) {
            show_progress(fixed(100 * progress.fraction, 0) + "%  penalty " + std::to_string(progress.penalty));
        };
    }
    return settings;
}

std::string as_json(const sudoku::FillResult& result) {
    const sudoku::Penalty penalty = result.penalty;
    std::string text = Json::object({{"penalty", penalty.total()},
                                     {"rows", penalty.rows},
                                     {"columns", penalty.columns},
                                     {"boxes", penalty.boxes},
                                     {"bound", result.bound},
                                     {"optimal", result.optimal()},
                                     {"interrupted", interrupted()},
                                     {"work", result.work},
                                     {"seconds", since_start().count()}})
                           .dump();
    // A JSON value for each cell would take more time and memory than the search.
    std::string rows;
    sudoku::write(rows, result.grid, {.style = sudoku::Layout::Style::numbers, .separator = ','});
    text.back() = ',';
    text += R"("grid":[[)";
    rows.pop_back();
    for (const char letter : rows) {
        if (letter == '\n') {
            text += "],[";
        } else {
            text += letter;
        }
    }
    return text + "]]}\n";
}

std::string as_numbers(const sudoku::Grid& grid) {
    std::string text;
    sudoku::write(text, grid, {.style = sudoku::Layout::Style::numbers});
    return text;
}

void print_fill_stats(const sudoku::FillResult& result) {
    print_stat("penalty", std::to_string(result.penalty.total()));
    print_stat("rows", std::to_string(result.penalty.rows));
    print_stat("columns", std::to_string(result.penalty.columns));
    print_stat("boxes", std::to_string(result.penalty.boxes));
    print_stat("bound", std::to_string(result.bound));
    print_stat("optimal", result.optimal() ? "yes" : "not proved");
    print_stat("work", std::to_string(result.work));
    print_stat("seconds", fixed(since_start().count(), 3));
}

Exit run(const Arguments& arguments) {
    Output output(arguments);
    std::optional<Output> picture;
    if (arguments.has("svg")) picture.emplace(arguments, "svg");
    const sudoku::Grid givens = PuzzleFile(arguments.files().front(), read_settings(arguments)).only().grid;

    const sudoku::FillResult result = sudoku::fill(givens, fill_settings(arguments, givens.shape()));
    clear_progress();
    const Exit status = interrupted() && !result.optimal() ? Exit::stopped : Exit::answered;
    if (status == Exit::stopped) note("dlx: interrupted; this is the best grid so far");

    output.write(arguments.has("json") ? as_json(result) : as_numbers(result.grid));
    output.finish(status);
    if (picture) {
        picture->write(penalty_map(givens, result.grid));
        picture->finish(status);
    }
    if (arguments.has("stats")) print_fill_stats(result);
    return status;
}

}  // namespace

Command sudoku_fill_command() {
    return {
        .name = "sudoku fill",
        .operands = "[FILE]",
        .summary = "Fill a grid with the lowest penalty, even if its givens clash",
        .description =
            "Keeps every given and prints a full grid, as rows of numbers. The penalty is the number of digits missing "
            "from a row, summed over the rows, columns and boxes. FILE holds one puzzle, in any form, such as a line "
            "'N K' and then K lines 'row column digit'.\n"
            "The run ends at its limit, or sooner if the grid is proved optimal. Ctrl-C prints the best grid so far.",
        .flags = {{"time-limit", "SECONDS", "time for the whole run (default: 3, and more above 900x900)"},
                  {"work-limit", "N", "try N moves instead, on one thread by default, where the run repeats exactly"},
                  flag::threads,
                  flag::seed,
                  flag::sudoku_format,
                  flag::zero,
                  flag::box,
                  {"svg", "FILE", "draw a map of where the penalty lies"},
                  flag::output,
                  flag::json,
                  {"stats", "", "report the penalty and a lower bound, on standard error"},
                  flag::quiet},
        .examples = {"dlx sudoku fill puzzle.txt --stats", "dlx sudoku fill puzzle.txt --time-limit 60 --svg map.svg"},
        .run = run,
    };
}

}  // namespace dlx::app
