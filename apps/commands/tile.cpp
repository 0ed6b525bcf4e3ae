#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "dlx/tiling/solve.hpp"
#include "support/flags.hpp"
#include "support/input.hpp"
#include "support/json.hpp"
#include "support/output.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"
#include "support/xml.hpp"

namespace dlx::app {
namespace {

/// A larger picture is more than a viewer can open.
constexpr std::size_t most_cells_drawn = 20'000;

tiling::Puzzle read_tile_puzzle(const Arguments& arguments, const std::string& text) {
    const auto is_on = [&](const char* flag) {
        return arguments.has(flag) ? std::optional(arguments.text(flag) == "on") : std::nullopt;
    };
    try {
        return tiling::Puzzle(text, {.board = arguments.text("board"),
                                     .pieces = arguments.texts("pieces"),
                                     .turn = is_on("turn"),
                                     .flip = is_on("flip"),
                                     .spare = is_on("spare")});
    } catch (const tiling::IncompletePuzzle& error) {
        const bool board = error.missing() == tiling::IncompletePuzzle::Part::board;
        throw ParseError(error.line(), error.what() + std::string(board ? ", or use --board" : ", or use --pieces"));
    }
}

Json tiles_as_json(const tiling::Tiling& found, bool flat) {
    Json tiles = Json::array();
    for (const tiling::Tile& tile : found.tiles()) {
        std::vector<std::vector<int>> cells;
        for (const tiling::Position& cell : tile.cells) {
            cells.push_back({cell.row + 1, cell.column + 1});
            if (!flat) cells.back().push_back(cell.layer + 1);
        }
        tiles.push(Json::object({{"piece", tile.piece}, {"cells", cells}}));
    }
    return Json::object({{"tiles", tiles}});
}

/// Ends the answer, and says what else there is to say of the search.
void conclude_tilings(const Arguments& arguments, const tiling::Result& result, Output& output) {
    const std::string mark = incomplete(arguments, "there may be more tilings");
    std::string reason = result.reason ? result.reason->text : "";
    if (result.reason && result.reason->kind == tiling::Reason::Kind::board_too_large) {
        reason += " (--spare on lets cells stay empty)";
    }
    if (arguments.has("json")) {
        Json json =
            Json::object({{"status", result.status}, {"count", result.count}, {"statistics", result.statistics}});
        if (result.reason) json.set("explanation", reason);
        output.write(json.line());
    } else if (result.status == Status::stopped && (!arguments.has("count") || output.is_file())) {
        output.write("| " + mark + "\n");
    }
    output.flush();
    if (arguments.has("stats")) print_stats(result.statistics);
    if (result.status == Status::no_solution) note("no tiling" + (result.reason ? ": " + reason : ""));
    if (result.status == Status::stopped) print_error("dlx: " + mark);
}

/// On a huge board the core takes seconds to build its tables, so until the search reports, a limit abandons the run.
template <class Question>
tiling::Result ask_tiling(const Arguments& arguments, unsigned usual_threads, Question question) {
    Settings settings = search_settings(arguments, usual_threads);
    settings.on_progress = [](const Progress&) { interruption(); };
    const Abandonable until_the_search([&] { return end_early(arguments, stopped_while("reading or preparing")); });
    return question(tiling::Goal{.distinct = arguments.has("distinct")}, settings);
}

/// It takes no search settings, so a limit or a signal abandons it, even while the text is being made.
Exit export_tilings(const Arguments& /*arguments*/, const tiling::Puzzle& puzzle, Output& output) {
    output.write(write_problem(tiling::to_problem(puzzle).value()));
    return output.finish();
}

Exit count_tilings(const Arguments& arguments, const tiling::Puzzle& puzzle, Output& output) {
    const tiling::Result result = ask_tiling(arguments, all_cores, std::bind_front(tiling::count, puzzle));
    if (!arguments.has("json")) output.write(result.count.to_string() + "\n");
    conclude_tilings(arguments, result, output);
    return output.finish(result.status == Status::stopped ? Exit::stopped : Exit::answered);
}

Exit show_tilings(const Arguments& arguments, const tiling::Puzzle& puzzle, Output& output) {
    std::optional<Output> picture;
    if (arguments.has("svg")) picture.emplace(arguments, "svg");
    const auto most = arguments.number("max", 1);
    const bool json = arguments.has("json");
    const tiling::TextStyle style{.colour = output.colour()};
    const std::size_t most_drawn = picture ? std::max<std::size_t>(1, most_cells_drawn / puzzle.cell_count()) : 0;
    std::vector<tiling::Tiling> drawn;
    std::uint64_t shown = 0;
    const auto show = [&](const tiling::Tiling& found) {
        if (shown == 0) interruption();
        if (shown > 0 && !json) output.write("\n");
        output.write(json ? tiles_as_json(found, puzzle.is_flat()).line() : to_text(found, style));
        if (drawn.size() < most_drawn) drawn.push_back(found);
        return ++shown == most ? Next::stop : Next::more;
    };
    const tiling::Result result = ask_tiling(arguments, 1, [&](const tiling::Goal& goal, const Settings& settings) {
        const bool is_one_enough = !arguments.has("all") && !most && !goal.distinct;
        return is_one_enough ? tiling::first(puzzle, settings) : tiling::for_each(puzzle, show, goal, settings);
    });
    if (result.tiling) show(*result.tiling);
    conclude_tilings(arguments, result, output);
    const Exit status = output.finish(exit_for(result.status));
    if (picture && !drawn.empty()) {
        if (drawn.size() < shown) note("the picture holds only the first " + std::to_string(drawn.size()) + " tilings");
        picture->write(valid_utf8(tiling::to_svg(drawn)));
        picture->finish(status);
    }
    return status;
}

Exit run_tile(const Arguments& arguments) {
    for (const char* flag : {"all", "max", "svg"}) arguments.exclude("count", flag);
    for (const char* flag : {"all", "max", "svg", "count", "distinct", "json", "stats"})
        arguments.exclude("export", flag);
    Output output(arguments);
    const auto answer = arguments.has("export")  ? export_tilings
                        : arguments.has("count") ? count_tilings
                                                 : show_tilings;
    const std::string& path = arguments.files().front();
    if (path == "-" && arguments.has("board") && arguments.has("pieces")) {
        return answer(arguments, read_tile_puzzle(arguments, ""), output);
    }
    Input input(path);
    return input.parse([&](const std::string& text) {
        const tiling::Puzzle puzzle = read_tile_puzzle(arguments, text);
        for (const Warning& warning : puzzle.warnings()) warn(input.name(), warning.line, warning.cause);
        return answer(arguments, puzzle, output);
    });
}

}  // namespace

Command tile_command() {
    return {
        .name = "tile",
        .operands = "[FILE]",
        .summary = "Fill a flat or solid board with pieces",
        .description =
            "FILE holds a 'board' line with a size (6x10, 3x4x5) or a drawing below it, and 'pieces SET' lines or "
            "'piece NAME' lines with drawings. In a drawing, # is a cell, . a hole and ? a cell that may stay empty, "
            "and a line of --- begins the next layer. A count (3, 0:2, any) may follow a piece or a set.\n"
            "The sets are tetrominoes, pentominoes and soma. With both --board and --pieces, no file is needed.",
        .flags =
            {
                {"all", "", "print every tiling"},
                {"max", "N", "print at most N tilings"},
                {"count", "", "print only the number of tilings"},
                {"distinct", "", "print or count one of each class of tilings alike by rotation or reflection"},
                {"export", "", "print the exact-cover problem, as a .dlx file"},
                {"svg", "FILE", "also draw the tilings in FILE"},
                {"board", "SIZE", "use a full board of ROWSxCOLUMNS or ROWSxCOLUMNSxLAYERS"},
                {"pieces", "SET", "add a set, as on a 'pieces' line", true},
                {"turn", "on|off", "whether pieces may be rotated (default: on)"},
                {"flip", "on|off", "whether pieces may be mirrored (default: on a flat board only)"},
                {"spare", "on|off", "whether any cell may stay empty (default: off)"},
                {"threads", "N", "threads to use (default: 1, or with --count the cores we may use)"},
                flag::time_limit,
                flag::work_limit,
                flag::memory_limit,
                flag::seed,
                flag::engine,
                flag::output,
                flag::json,
                flag::stats,
                flag::quiet,
            },
        .examples =
            {
                "dlx tile puzzles/tile/pentominoes-6x10.txt --svg tiling.svg",
                "dlx tile --board 3x3x3 --pieces soma --count --distinct",
                "dlx tile --board 5x10 --pieces 'pentominoes:Y any' --all",
            },
        .run = run_tile,
    };
}

}  // namespace dlx::app
