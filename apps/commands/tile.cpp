#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "common/text.hpp"
#include "cover/flags.hpp"
#include "dlx/tiling/solve.hpp"
#include "support/input.hpp"
#include "support/output.hpp"
#include "support/terminal.hpp"
#include "tile/question.hpp"

namespace dlx::app {
namespace {

/// Each flag, and those that make no sense beside it.
constexpr std::array<std::array<std::string_view, 2>, 8> tile_exclusions{{
    {"count", "all max svg sample hint"},
    {"export", "all max svg count distinct json stats sample hint each estimate shard checkpoint"},
    {"hint", "all max distinct sample each estimate shard checkpoint"},
    {"each", "all max svg sample estimate shard checkpoint"},
    {"sample", "all max estimate shard checkpoint"},
    {"estimate", "checkpoint svg max"},
    {"checkpoint", "svg"},
    {"show-set", "all max svg count distinct json sample hint each estimate shard checkpoint export board pieces"},
}};

void check_tile_flags(const Arguments& arguments) {
    for (const auto& [flag, others] : tile_exclusions) {
        for (const std::string_view other : split(others)) arguments.exclude(flag, other);
    }
    const bool is_long = arguments.has("count") || arguments.has("all") || arguments.has("max");
    for (const std::string flag : {"estimate", "checkpoint"}) {
        if (arguments.has(flag) && !is_long) throw Failure("--" + flag + " needs --count or --all");
    }
    if (arguments.has("checkpoint-interval") && !arguments.has("checkpoint")) {
        throw Failure("--checkpoint-interval needs --checkpoint");
    }
}

tiling::Puzzle read_tile_puzzle(const Arguments& arguments, const std::string& text) {
    const auto is_on = [&](const char* flag) {
        return arguments.has(flag) ? std::optional(arguments.text(flag) == "on") : std::nullopt;
    };
    const std::string open = arguments.text("open").value_or("");
    const std::vector<std::string_view> open_cells = split(open, ", ");
    try {
        return tiling::Puzzle(text, {.board = arguments.text("board"),
                                     .pieces = arguments.texts("pieces"),
                                     .turn = is_on("turn"),
                                     .flip = is_on("flip"),
                                     .spare = is_on("spare"),
                                     .grid = arguments.text("grid"),
                                     .open = {open_cells.begin(), open_cells.end()}});
    } catch (const tiling::IncompletePuzzle& error) {
        const bool board = error.missing() == tiling::IncompletePuzzle::Part::board;
        throw ParseError(error.line(), error.what() + std::string(board ? ", or use --board" : ", or use --pieces"));
    }
}

Exit print_whole(const Arguments& arguments, const std::string& text) {
    Output output(arguments);
    output.write(text);
    return output.finish();
}

Exit answer_puzzle(const Arguments& arguments, const tiling::Puzzle& puzzle) {
    if (!arguments.has("export")) return ask_tiling(arguments, puzzle);
    // It takes no search settings, so a limit or a signal abandons it, even while the text is being made.
    return print_whole(arguments, write_problem(tiling::to_problem(puzzle).value()));
}

Exit run_tile(const Arguments& arguments) {
    check_tile_flags(arguments);
    if (const auto set = arguments.text("show-set")) return print_whole(arguments, tiling::draw_set(*set));
    const std::string& path = arguments.files().front();
    if (path == "-" && arguments.has("board") && arguments.has("pieces")) {
        return answer_puzzle(arguments, read_tile_puzzle(arguments, ""));
    }
    Input input(path);
    return input.parse([&](const std::string& text) {
        const tiling::Puzzle puzzle = read_tile_puzzle(arguments, text);
        for (const Warning& warning : puzzle.warnings()) warn(input.name(), warning.line, warning.cause);
        return answer_puzzle(arguments, puzzle);
    });
}

}  // namespace

Command tile_command() {
    return {
        .name = "tile",
        .operands = "[FILE]",
        .summary = "Fill a board of squares, cubes, hexagons or triangles with pieces",
        .description =
            "FILE holds a 'board' line with a size (6x10, 3x4x5, hexagon 3) or a drawing below it, and 'pieces SET' "
            "lines or 'piece NAME' lines with drawings. In a drawing, # is a cell, . a hole and ? a cell that may stay "
            "empty, and a line of --- begins the next layer. Pieces on the board, drawn as they are printed, stay "
            "there. "
            "A count (3, 0:2, any) may follow a piece or a set. A line 'group day = 1..31' names cells of the drawing, "
            "of which one stays open.\n"
            "The sets are soma, and polyforms such as hexominoes, pentacubes, tetrahexes, hexiamonds and "
            "one-sided-pentominoes. With both --board and --pieces, no file is needed.",
        .flags =
            {
                {"all", "", "print every tiling"},
                {"max", "N", "print at most N tilings"},
                {"sample", "N", "print N tilings drawn uniformly at random"},
                {"hint", "", "print the board with one more piece that leads to a tiling"},
                {"count", "", "print only the number of tilings"},
                {"each", "", "print the number for each choice of open cells"},
                {"distinct", "", "print or count one of each class of tilings alike by rotation or reflection"},
                {"export", "", "print the exact-cover problem, as a .dlx file"},
                {"show-set", "SET", "print the pieces of a set, with their names"},
                {"svg", "FILE", "also draw the tilings in FILE, or the colouring that rules them out"},
                {"grid", "square|hex|triangle", "the shape of a cell (default: as the sets need, or square)"},
                {"board", "SIZE", "use a full board: ROWSxCOLUMNS, ROWSxCOLUMNSxLAYERS, 'hexagon N' or 'triangle N'"},
                {"pieces", "SET", "add a set, as on a 'pieces' line", true},
                {"open", "CELLS", "leave these cells of the groups open, as in Jan,1"},
                {"turn", "on|off", "whether pieces may be rotated (default: on)"},
                {"flip", "on|off", "whether pieces may be mirrored (default: on a flat board only)"},
                {"spare", "on|off", "whether any cell may stay empty (default: off)"},
                {"threads", "N", "threads to use (default: 1, or for a count the cores we may use)"},
                flag::estimate,
                flag::shard,
                flag::split,
                flag::checkpoint,
                flag::checkpoint_interval,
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
                "dlx tile --grid triangle --board 6x6 --pieces hexiamonds",
                "dlx tile puzzles/tile/calendar.txt --open Jan,1 --hint",
            },
        .run = run_tile,
    };
}

}  // namespace dlx::app
