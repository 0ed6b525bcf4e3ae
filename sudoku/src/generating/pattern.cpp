#include "generating/pattern.hpp"

#include <algorithm>
#include <cmath>

#include "grid/cells.hpp"

namespace dlx::sudoku::generating {
namespace {

constexpr int most_moves = 50'000;
/// Puzzles with more solutions are all taken to be alike, and the walk ends if it sees no others for so many moves.
constexpr std::uint64_t most_counted = 100'000;
constexpr int most_blind_moves = 200;
/// It gives up after so many proper puzzles that were not accepted, or so many solutions counted in all.
constexpr int most_offers = 75;
constexpr std::uint64_t most_counted_in_all = 5'000'000;

/// Metropolis's rule: a move that multiplies the solutions by F is taken with a chance of F to the power of -4.
std::uint64_t most_allowed(std::uint64_t solutions, Random& random) {
    constexpr std::uint32_t steps = 1U << 16;
    const double factor = std::sqrt(std::sqrt(steps / (1.0 + random.below(steps))));
    return std::min(most_counted, static_cast<std::uint64_t>(factor * static_cast<double>(solutions)));
}

}  // namespace

bool anneal_givens(const Grid& full, const Grid& pattern, Random& random, const Counter& count,
                   const std::function<bool(const Grid&)>& accept) {
    Grid puzzle(full.shape());
    Cells givens;
    for (Cell cell = 0; cell < full.cells().size(); ++cell) {
        if (pattern.cells()[cell] == 0) continue;
        givens.push_back(cell);
        puzzle.cells()[cell] = full.cells()[cell];
    }
    std::uint64_t solutions = count(puzzle, most_counted);
    if (solutions == 1 && accept(puzzle)) return true;
    std::uint64_t counted = 0;
    for (int move = 0, offers = 0; move < most_moves && offers < most_offers && counted < most_counted_in_all; ++move) {
        if (givens.empty() || (solutions == most_counted && move == most_blind_moves)) break;
        Grid other = puzzle;
        for (int changes = 1 + static_cast<int>(random.below(2)); changes > 0; --changes) {
            Digit& digit = other.cells()[givens[random.below(givens.size())]];
            digit = 1 + random.below(other.shape().digit_count());
        }
        if (other == puzzle) continue;
        // From a proper puzzle that was not accepted, it must be easy to get away.
        const std::uint64_t allowed = most_allowed(std::max<std::uint64_t>(solutions, 2), random);
        const std::uint64_t found = count(other, std::min(allowed + 1, most_counted));
        counted += found;
        if (found == 0 || found > allowed) continue;
        puzzle = other;
        solutions = found;
        if (found != 1) continue;
        if (accept(puzzle)) return true;
        ++offers;
    }
    return false;
}

}  // namespace dlx::sudoku::generating
