#include <stop_token>

#include "common/hash.hpp"
#include "common/in_order.hpp"
#include "dlx/sudoku/generate.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/printer.hpp"
#include "support/process.hpp"

namespace dlx::app {
namespace {

constexpr Flag symmetry_flag{"symmetry", "none|half-turn|quarter-turn|mirror|diagonal",
                             "the symmetry of the given cells"};

sudoku::Recipe recipe_of(const Arguments& arguments) {
    sudoku::Recipe recipe{.variant = read_variant(arguments), .givens = arguments.number("givens")};
    recipe.shape = read_settings(arguments, recipe.variant).shape.value_or(sudoku::Shape());
    recipe.symmetry = static_cast<sudoku::Symmetry>(choice(arguments, symmetry_flag));
    return recipe;
}

/// `number` counts from 1.
Report report_on(const sudoku::GenerateResult& made, std::uint64_t number, bool is_alone,
                 const sudoku::Variant& variant, const Printer& printer) {
    if (made.status == Status::no_solution) throw Failure("no full grid obeys these rules", Exit::no_solution);
    Report report;
    if (made.status == Status::stopped) {
        const std::string name = "puzzle " + std::to_string(number);
        const std::string when =
            made.puzzle ? "at " + std::to_string(made.puzzle->filled_count()) + " givens" : "before it had a grid";
        report.stops.push_back({name, "dlx: incomplete: " + name + " was stopped " + when});
        report.status = Exit::stopped;
        // In a list of bare grids, it would pass for one that is as wanted.
        if (!is_alone && !printer.wants_json()) return report;
    }
    const sudoku::Layout line = made.puzzle ? line_layout(*made.puzzle) : sudoku::Layout();
    const auto layout = made.puzzle ? printer.layout_instead_of(line, *made.puzzle, is_alone).value_or(line) : line;
    const bool is_tall = !printer.wants_json() && layout.style != line.style;
    std::string& text = report.begin_answer(is_tall, exit_for(made.status), made.statistics);
    if (printer.wants_json()) {
        Json json = Json::object({{"status", made.status}});
        if (made.puzzle) json.set("givens", made.puzzle->filled_count());
        if (made.puzzle) json.set("puzzle", json_of(*made.puzzle));
        text += json.line();
    } else if (made.puzzle) {
        text += sudoku::write_grid(*made.puzzle, layout, variant.regions);
    } else {
        text += "unknown\n";
    }
    if (made.puzzle && printer.wants_picture()) report.draw(*made.puzzle, *made.puzzle, {variant, line.alphabet});
    return report;
}

Exit run_sudoku_generate(const Arguments& arguments) {
    const std::uint64_t wanted = arguments.number("count", 1).value_or(1);
    if (wanted > 1 && arguments.has("svg")) throw Failure("--svg draws one puzzle, and --count asks for several");
    const sudoku::Recipe recipe = recipe_of(arguments);
    Printer printer(arguments);
    const Settings common = search_settings(arguments);

    std::uint64_t begun = 0;
    const auto take = [&](std::uint64_t& number) {
        if (begun == wanted || time_is_up()) return false;
        number = ++begun;
        return true;
    };
    const auto work = [&](std::uint64_t number, const std::stop_token& stop) {
        Settings settings = common;
        settings.seed += (number - 1) * golden_stride;  // Keeps the lists of nearby seeds apart.
        settings.limits.time = time_left();
        settings.limits.stop = stop;
        return report_on(sudoku::generate(recipe, settings), number, wanted == 1, recipe.variant, printer);
    };
    run_in_order<std::uint64_t>(std::min<std::uint64_t>(common.threads, wanted), common.limits.stop, take, work,
                                [&](const Report& report) { printer.print(report); });
    if (begun == wanted) return printer.finish();
    return printer.finish("stopped after " + std::to_string(begun) + " of " + std::to_string(wanted) + " puzzles");
}

}  // namespace

Command sudoku_generate_command() {
    return {
        .name = "sudoku generate",
        .operands = "",
        .summary = "Make Sudoku puzzles that have one solution",
        .description =
            "Prints puzzles, one a line. Each is minimal unless --givens is set: no given can go, along with those "
            "that the symmetry ties to it. A seed gives the same puzzles with any number of threads.\n"
            "If a limit is reached, or so few givens are not found, the status is 3. A lone puzzle is then printed "
            "with the fewest givens so far, and one of a list is left out.\n"
            "Give the commands that read the puzzles the same --box, --diagonal and --regions.",
        .flags = {{"count", "N", "how many puzzles to make (default: 1)"},
                  {"givens", "N", "exactly N givens"},
                  symmetry_flag,
                  {"box", "HxW", "the rows and columns of a box (default: 3x3)"},
                  flag::diagonal,
                  flag::regions,
                  flag::layout,
                  flag::grid_svg,
                  flag::seed,
                  flag::threads,
                  flag::time_limit,
                  flag::puzzle_work_limit,
                  flag::engine,
                  flag::output,
                  flag::json,
                  flag::stats,
                  flag::quiet},
        .examples = {"dlx sudoku generate --count 100 --seed 7",
                     "dlx sudoku generate --givens 28 --symmetry half-turn --svg puzzle.svg",
                     "dlx sudoku generate --box 2x3 --layout pretty"},
        .run = run_sudoku_generate,
    };
}

}  // namespace dlx::app
