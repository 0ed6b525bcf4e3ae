#include <stop_token>

#include "common/hash.hpp"
#include "common/in_order.hpp"
#include "common/text.hpp"
#include "dlx/sudoku/generate.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/printer.hpp"
#include "sudoku/puzzle_file.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

constexpr Flag symmetry_flag{"symmetry", "none|half-turn|quarter-turn|mirror|diagonal",
                             "the symmetry of the given cells"};

constexpr Flag difficulty_flag{
    "difficulty", "singles|rules|locked-candidates|subsets|fish|sums|wings|uniqueness|chains|forcing-chains|beyond",
    "the grade that 'dlx sudoku rate' is to give; beyond is any above fish"};

/// More would be too small to write in.
constexpr std::uint64_t most_on_sheet = 24;

void take_rules(const std::string& path, const Arguments& arguments, sudoku::Recipe& recipe) {
    const Entry entry = PuzzleFile(path, read_settings(arguments, recipe.variant)).only();
    recipe.variant = entry.blaming([&] { return sudoku::variant_of(entry.puzzle, recipe.variant); });
    recipe.shape = entry.puzzle.grid.shape();
    if (entry.puzzle.grid.filled_count() != 0)
        warn(std::string(entry.file), entry.puzzle.line, "its givens are left out");
}

/// Such as 4.5-6.2, or one number.
sudoku::RatingRange ratings_of(const Arguments& arguments, const std::string& text) {
    const auto number = [&](const std::string& part) {
        const std::size_t point = part.find('.');
        const auto units = to_number<unsigned>(part.substr(0, point));
        const auto tenths = point == std::string::npos ? 0 : to_number<unsigned>(part.substr(point + 1));
        if (!units || !tenths || (point != std::string::npos && part.size() != point + 2)) {
            arguments.reject("rating", "a range such as 4.5-6.2, or one such number");
        }
        return *units + *tenths / 10.0;
    };
    const std::size_t dash = text.find('-');
    return {number(text.substr(0, dash)), number(dash == std::string::npos ? text : text.substr(dash + 1))};
}

sudoku::Recipe recipe_of(const Arguments& arguments) {
    sudoku::Recipe recipe{.variant = read_variant(arguments), .givens = arguments.number("givens")};
    if (const auto path = arguments.text("pattern")) recipe.pattern = Input(*path).parse(sudoku::read_pattern);
    recipe.shape = read_settings(arguments, recipe.variant)
                       .shape.value_or(recipe.pattern ? recipe.pattern->shape() : sudoku::Shape());
    if (const auto range = arguments.text("rating")) recipe.ratings = ratings_of(arguments, *range);
    recipe.is_killer = arguments.has("killer");
    recipe.symmetry = choice(arguments, symmetry_flag, sudoku::symmetry_names()).value_or(recipe.symmetry);
    recipe.grade = choice(arguments, difficulty_flag, sudoku::grade_names());
    if (const auto path = arguments.text("rules")) take_rules(*path, arguments, recipe);
    if (recipe.shape.digit_count() > sudoku::max_side_with_rules && sudoku::needs_rules(recipe.variant, recipe.shape) &&
        !arguments.has("json")) {
        throw Failure("above " + std::to_string(sudoku::max_side_with_rules) +
                      " rows, no text can state these boxes, diagonals or regions; --json gives the bare grid");
    }
    return recipe;
}

bool is_written_with_rules(const sudoku::Recipe& recipe) {
    return recipe.shape.digit_count() <= sudoku::max_side_with_rules &&
           sudoku::needs_rules(recipe.variant, recipe.shape);
}

/// With its rules, so that it reads back: in a line of ISS's text, or typed above the grid.
std::string text_of(const sudoku::Grid& puzzle, const sudoku::Layout& layout, const sudoku::Recipe& recipe) {
    const sudoku::Variant& variant = recipe.variant;
    if (!is_written_with_rules(recipe)) return sudoku::write_grid(puzzle, layout, variant.regions);
    if (layout.style == sudoku::Layout::Style::line) return sudoku::write_puzzle(puzzle, variant);
    return sudoku::write_rules(variant, puzzle.shape()) + sudoku::write_grid(puzzle, layout, variant.regions);
}

std::string how_far(const sudoku::GenerateResult& made, const sudoku::Recipe& recipe) {
    if (!made.puzzle) return recipe.pattern || recipe.is_killer ? "before it had one solution" : "before it had a grid";
    const std::string size = made.cages.empty() ? "at " + std::to_string(made.puzzle->filled_count()) + " givens"
                                                : "at " + std::to_string(made.cages.size()) + " cages";
    if (recipe.ratings || (recipe.grade && recipe.pattern))
        return size + ", and may not be as hard or as easy as was asked";
    return recipe.grade ? size + ", and may be easier than " + std::string(name_of(*recipe.grade)) : size;
}

/// `number` counts from 1.
Report report_on(const sudoku::GenerateResult& made, std::uint64_t number, bool is_alone, sudoku::Recipe recipe,
                 const Printer& printer) {
    recipe.variant.rules.insert(recipe.variant.rules.end(), made.cages.begin(), made.cages.end());
    const sudoku::Variant& variant = recipe.variant;
    if (made.status == Status::no_solution) throw Failure("no full grid obeys these rules", Exit::no_solution);
    Report report;
    if (made.status == Status::stopped) {
        const std::string name = "puzzle " + std::to_string(number);
        report.stops.push_back({name, "dlx: incomplete: " + name + " was stopped " + how_far(made, recipe)});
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
        if (made.puzzle && is_written_with_rules(recipe))
            json.set("rules", sudoku::write_rules(variant, made.puzzle->shape()));
        text += json.line();
    } else if (made.puzzle) {
        text += text_of(*made.puzzle, layout, recipe);
    } else {
        text += "unknown\n";
    }
    if (made.puzzle && is_alone && printer.wants_picture())
        report.draw(*made.puzzle, *made.puzzle, {variant, line.alphabet});
    return report;
}

/// Empty if no puzzle was made.
std::string sheet_of(const std::vector<std::optional<sudoku::Grid>>& made, const sudoku::Variant& variant) {
    std::vector<sudoku::Grid> puzzles;
    for (const std::optional<sudoku::Grid>& puzzle : made) {
        if (puzzle) puzzles.push_back(*puzzle);
    }
    return puzzles.empty() ? "" : sudoku::to_svg_sheet(puzzles, {variant, line_layout(puzzles.front()).alphabet});
}

Exit run_sudoku_generate(const Arguments& arguments) {
    const std::uint64_t wanted = arguments.number("count", 1).value_or(1);
    if (wanted > most_on_sheet && arguments.has("svg"))
        throw Failure("--svg draws up to " + std::to_string(most_on_sheet) + " puzzles on its sheet");
    if (wanted > 1 && arguments.has("svg") && arguments.has("killer"))
        throw Failure("--svg draws one killer; 'dlx sudoku booklet' lays out several");
    const sudoku::Recipe recipe = recipe_of(arguments);
    Printer printer(arguments);
    const Settings common = search_settings(arguments);

    std::vector<std::optional<sudoku::Grid>> drawn(wanted > 1 && printer.wants_picture() ? wanted : 0);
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
        const sudoku::GenerateResult made = sudoku::generate(recipe, settings);
        if (!drawn.empty() && made.status == Status::solved) drawn[number - 1] = made.puzzle;
        return report_on(made, number, wanted == 1, recipe, printer);
    };
    run_in_order<std::uint64_t>(std::min<std::uint64_t>(common.threads, wanted), common.limits.stop, take, work,
                                [&](const Report& report) { printer.print(report); });
    printer.print({.picture = sheet_of(drawn, recipe.variant)});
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
            "Prints puzzles, one a line. Each is minimal unless --givens or --pattern is set: no given can go, along "
            "with those that the symmetry ties to it, without a second solution or being harder than was asked. A seed "
            "gives the same puzzles with any number of threads.\n"
            "If a limit is reached, or no such puzzle is found, the status is 3. A lone puzzle is then printed "
            "with the fewest givens so far, and one of a list is left out.\n"
            "Each puzzle is printed with its boxes, diagonals, regions and rules. Above a side of 35, those need "
            "--json.",
        .flags = {{"count", "N", "how many puzzles to make (default: 1)"},
                  {"givens", "N", "exactly N givens"},
                  symmetry_flag,
                  difficulty_flag,
                  {"rating", "LOW-HIGH", "the range of the rating that 'dlx sudoku rate' is to give"},
                  {"pattern", "FILE", "which cells are given: a grid of x and dots, or another puzzle"},
                  {"killer", "", "make cages over the whole grid, and no givens"},
                  {"box", "HxW", "the rows and columns of a box (default: 3x3)"},
                  flag::diagonal,
                  flag::regions,
                  {"rules", "FILE", "the size and rules of the puzzle in FILE, such as its cages"},
                  flag::layout,
                  {"svg", "FILE", "also draw the puzzle to FILE, or several on a sheet to print"},
                  {"seed", "N", "which puzzles (default: 0); 'random' draws a seed and prints it"},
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
                     "dlx sudoku generate --difficulty subsets --seed random", "dlx sudoku generate --rating 4.0-5.5",
                     "dlx sudoku generate --killer --symmetry half-turn --svg killer.svg",
                     "dlx sudoku generate --box 2x3 --layout pretty", "dlx sudoku generate --count 6 --svg sheet.svg",
                     "echo anti-knight | dlx sudoku generate --rules -"},
        .run = run_sudoku_generate,
    };
}

}  // namespace dlx::app
