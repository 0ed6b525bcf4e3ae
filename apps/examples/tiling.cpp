// Fills a rectangle with the twelve pentominoes, and counts the ways that differ by more than symmetry.
#include <dlx/tiling/solve.hpp>
#include <iostream>

int main() {
    namespace tiling = dlx::tiling;
    const tiling::Puzzle puzzle("board 3x20\npieces pentominoes");
    if (const auto found = tiling::first(puzzle).tiling) std::cout << tiling::to_text(*found);
    std::cout << tiling::count(puzzle, {.distinct = true}).count << '\n';
}
