#include <algorithm>
#include <optional>
#include <string>

#include "common/json.hpp"
#include "common/text.hpp"
#include "common/threads.hpp"
#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/picture.hpp"
#include "dlx/sudoku/text.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/puzzle_file.hpp"
#include "support/figures.hpp"
#include "support/output.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

using Style = sudoku::Layout::Style;

/// How long the search may take if the whole process is to end within `limit`.
Seconds search_time(Seconds limit, sudoku::Shape shape) {
    // What is held back covers writing the answer, and a busy machine that keeps us waiting at the worst moment.
    constexpr Seconds writing_a_cell(50e-9);
    constexpr double delayed_part = 0.07;
    const Seconds for_writing = writing_a_cell * shape.cell_count();
    const Seconds for_delays = std::min(limit * delayed_part, Seconds(1));
    return std::max(Seconds(0), limit - since_start() - for_writing - for_delays);
}

sudoku::FillSettings fill_settings(const Arguments& arguments, sudoku::Shape shape) {
    const Settings common = search_settings(arguments, arguments.has("work-limit") ? 1 : all_cores);
    sudoku::FillSettings settings{.threads = common.threads, .seed = common.seed, .limits = common.limits};
    std::optional<Seconds> limit = arguments.seconds("time-limit");
    if (!limit && !settings.limits.work) limit = sudoku::default_fill_time(shape);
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

std::string as_json(const sudoku::FillResult& result, Status status) {
    const sudoku::Penalty penalty = result.penalty;
    const Json statistics = Json::object({{"work", result.work}, {"seconds", since_start().count()}});
    std::string text = Json::object({{"status", status},
                                     {"penalty", penalty.total()},
                                     {"rows", penalty.rows},
                                     {"columns", penalty.columns},
                                     {"boxes", penalty.boxes},
                                     {"bound", result.bound},
                                     {"optimal", result.optimal()},
                                     {"statistics", statistics}})
                           .dump();
    // A JSON value for each cell would take more time and memory than the search.
    text.back() = ',';
    text += R"("grid":[)";
    const std::string rows = sudoku::write_grid(result.grid, {.style = Style::numbers, .separator = ','});
    for (const std::string_view row : lines_of(rows)) text.append("[").append(row).append("],");
    text.back() = ']';
    return text + "}\n";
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

Exit run_sudoku_fill(const Arguments& arguments) {
    Output output(arguments);
    std::optional<Output> picture;
    if (arguments.has("svg")) picture.emplace(arguments, "svg");
    const Entry entry = PuzzleFile(arguments.files().front(), read_settings(arguments)).only();
    const sudoku::Puzzle& puzzle = entry.puzzle;
    if (puzzle.regions || !puzzle.rules.empty()) throw entry.blame("a relaxed grid takes no rules");
    const sudoku::Grid& givens = puzzle.grid;

    sudoku::FillSettings settings = fill_settings(arguments, givens.shape());
    settings.eliminated = puzzle.eliminated;
    const sudoku::FillResult result = entry.blaming([&] { return sudoku::fill(givens, settings); });
    clear_progress();
    const Status ending = interrupted() && !result.optimal() ? Status::stopped : Status::solved;
    if (ending == Status::stopped) print_error("dlx: " + incomplete(arguments, "this is the best grid so far"));

    const Exit status = exit_for(ending);
    output.write(arguments.has("json") ? as_json(result, ending) : sudoku::write_grid(result.grid, {Style::numbers}));
    output.finish(status);
    if (picture) {
        picture->write(sudoku::penalty_map(givens, result.grid));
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
        .run = run_sudoku_fill,
    };
}

}  // namespace dlx::app
