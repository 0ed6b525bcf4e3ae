/// Tiling puzzles, and the search of those that are small.

#include "fuzz.hpp"
#include "tile/reader.hpp"
#include "tile/tiler.hpp"
#include "tile/tiling.hpp"

namespace dlx::fuzz {
namespace {

bool is_small(const tile::Puzzle& puzzle) {
    std::size_t cells = puzzle.board.cell_count();
    for (const tile::Piece& piece : puzzle.pieces) cells += piece.shape.size();
    return cells <= 24;
}

void search_briefly(const tile::Tiler& tiler) {
    const Settings settings{.limits = {.work = little_work}};
    const auto show = [&](std::span<const Option> options) {
        require(!to_text(tile::Tiling(tiler.puzzle(), tiler.encoding(), options)).empty(), "a tiling can be shown");
        return Next::more;
    };
    const CountResult visited = tiler.for_each(tile::Tilings::distinct, show, settings);
    const CountResult counted = tiler.count(tile::Tilings::distinct, settings);
    if (visited.status != Status::stopped && counted.status != Status::stopped) {
        require(visited.count == counted.count, "the distinct tilings are counted as they are visited");
    }
}

}  // namespace

void try_input(const std::string& text) {
    may_refuse<ParseError>([&] {
        tile::Puzzle puzzle = tile::read_puzzle(text).puzzle;
        if (is_small(puzzle)) search_briefly(tile::Tiler(std::move(puzzle)));
    });
}

}  // namespace dlx::fuzz
