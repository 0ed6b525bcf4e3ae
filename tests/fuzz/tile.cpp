/// Tiling puzzles, and the search of those that are small.

#include "dlx/tiling/solve.hpp"
#include "fuzz.hpp"

namespace dlx::fuzz {
namespace {

void search_briefly(const tiling::Puzzle& puzzle) {
    // The time limit cuts short the turning of huge pieces.
    const Settings settings{.limits = {.time = Seconds(0.1), .work = little_work}};
    const auto show = [](const tiling::Tiling& found) {
        require(!to_text(found).empty(), "a tiling can be shown");
        return Next::more;
    };
    const tiling::Result visited = tiling::for_each(puzzle, show, {.distinct = true}, settings);
    const tiling::Result counted = tiling::count(puzzle, {.distinct = true}, settings);
    if (visited.status != Status::stopped && counted.status != Status::stopped) {
        require(visited.count == counted.count, "the distinct tilings are counted as they are visited");
    }
    if (const auto part = tiling::hint(puzzle, settings).tiling) require(!to_svg(*part).empty(), "a hint can be drawn");
    if (const auto reason = tiling::explain(puzzle, settings.limits)) {
        require(visited.count == 0, "only a puzzle without a tiling has a reason");
        require(!reason->colouring || !to_svg(*reason->colouring).empty(), "a colouring can be drawn");
    }
}

}  // namespace

void try_input(const std::string& text) {
    may_refuse<ParseError>([&] {
        const tiling::Puzzle puzzle(text);
        if (puzzle.cell_count() <= 20) search_briefly(puzzle);
    });
}

}  // namespace dlx::fuzz
