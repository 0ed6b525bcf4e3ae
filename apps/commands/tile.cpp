#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "dlx/formats.hpp"
#include "support/flags.hpp"
#include "support/input.hpp"
#include "support/json.hpp"
#include "support/output.hpp"
#include "support/terminal.hpp"
#include "tile/picture.hpp"
#include "tile/reader.hpp"
#include "tile/tiler.hpp"
#include "tile/tiling.hpp"

namespace dlx::app {
namespace {

using tile::Tiler;
using tile::Tiling;
using tile::Tilings;

Tiler load(const Arguments& arguments) {
    std::vector<std::string> amendments;
    for (const char* flag : {"board", "pieces", "turn", "flip", "spare"}) {
        for (const std::string& value : arguments.texts(flag)) amendments.push_back(flag + (" " + value));
    }
    const std::string& path = arguments.files().front();
    if (path == "-" && arguments.has("board") && arguments.has("pieces")) {
        return Tiler(tile::read_puzzle("", amendments).puzzle);
    }
    Input input(path);
    return input.parse([&](const std::string& text) {
        tile::Reading reading = tile::read_puzzle(text, amendments);
        for (const Warning& warning : reading.warnings) warn(input.name(), warning.line, warning.cause);
        return Tiler(std::move(reading.puzzle));
    });
}

Json to_json(const Tiling& tiling, const tile::Puzzle& puzzle) {
    Json tiles = Json::array();
    for (const Tiling::Tile& placed : tiling.tiles()) {
        std::vector<std::vector<int>> cells;
        for (const tile::Cell cell : placed.placement->cells) {
            const tile::Point point = puzzle.board.points()[cell];
            cells.push_back({point[tile::row] + 1, point[tile::column] + 1});
            if (!puzzle.board.is_flat()) cells.back().push_back(point[tile::layer] + 1);
        }
        tiles.push(Json::object({{"piece", puzzle.pieces[placed.placement->piece].name}, {"cells", cells}}));
    }
    return Json::object({{"tiles", tiles}});
}

Json to_json(const CountResult& result, const Tiler& tiler) {
    Json json = Json::object({{"status", result.status}, {"count", result.count}, {"statistics", result.statistics}});
    if (tiler.obstacle()) json.set("explanation", *tiler.obstacle());
    return json;
}

/// Ends the answer, and says what else there is to say of the search.
void conclude(const Arguments& arguments, const Tiler& tiler, const CountResult& result, Output& output) {
    const std::string mark = incomplete(arguments, "there may be more tilings");
    if (arguments.has("json")) {
        output.write(to_json(result, tiler).line());
    } else if (result.status == Status::stopped && (!arguments.has("count") || output.is_file())) {
        output.write("| " + mark + "\n");
    }
    output.flush();
    if (arguments.has("stats")) print_stats(result.statistics);
    if (result.status == Status::no_solution) note("no tiling" + (tiler.obstacle() ? ": " + *tiler.obstacle() : ""));
    if (result.status == Status::stopped) print_error("dlx: " + mark);
}

Tilings wanted(const Arguments& arguments) { return arguments.has("distinct") ? Tilings::distinct : Tilings::all; }

Exit count_tilings(const Arguments& arguments, const Tiler& tiler, Output& output) {
    const CountResult result = tiler.count(wanted(arguments), search_settings(arguments));
    if (!arguments.has("json")) output.write(result.count.to_string() + "\n");
    conclude(arguments, tiler, result, output);
    return output.finish(result.status == Status::stopped ? Exit::stopped : Exit::answered);
}

CountResult search(const Arguments& arguments, const Tiler& tiler, const Visitor& visit) {
    const Settings settings = search_settings(arguments, 1);
    if (arguments.has("all") || arguments.has("max") || arguments.has("distinct")) {
        return tiler.for_each(wanted(arguments), visit, settings);
    }
    const FirstResult first = tiler.first(settings);
    if (first.status == Status::solved) visit(first.solution);
    return {first.status, first.status == Status::solved ? 1U : 0U, first.statistics};
}

Exit show_tilings(const Arguments& arguments, const Tiler& tiler, Output& output) {
    std::optional<Output> picture;
    if (arguments.has("svg")) picture.emplace(arguments, "svg");
    const auto most = arguments.number("max", 1);
    const bool json = arguments.has("json");
    const bool colour = output.colour();
    const std::size_t most_drawn = picture ? tile::picture_capacity(tiler.puzzle().board) : 0;
    std::vector<Tiling> drawn;
    std::uint64_t shown = 0;
    const CountResult result = search(arguments, tiler, [&](std::span<const Option> options) {
        Tiling tiling(tiler.puzzle(), tiler.encoding(), options);
        if (shown > 0 && !json) output.write("\n");
        output.write(json ? to_json(tiling, tiler.puzzle()).line() : to_text(tiling, colour));
        if (drawn.size() < most_drawn) drawn.push_back(std::move(tiling));
        return ++shown == most ? Next::stop : Next::more;
    });
    conclude(arguments, tiler, result, output);
    const Exit status = output.finish(exit_for(result.status));
    if (picture && !drawn.empty()) {
        if (drawn.size() < shown) note("the picture holds only the first " + std::to_string(drawn.size()) + " tilings");
        picture->write(tile::to_svg(drawn));
        picture->finish(status);
    }
    return status;
}

Exit run(const Arguments& arguments) {
    for (const char* flag : {"all", "max", "svg"}) arguments.exclude("count", flag);
    for (const char* flag : {"all", "max", "svg", "count", "distinct", "json", "stats"})
        arguments.exclude("export", flag);
    Output output(arguments);
    const Tiler tiler = load(arguments);
    if (arguments.has("export")) {
        output.write(write_problem(tiler.encoding().problem));
        return output.finish();
    }
    return arguments.has("count") ? count_tilings(arguments, tiler, output) : show_tilings(arguments, tiler, output);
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
        .run = run,
    };
}

}  // namespace dlx::app
