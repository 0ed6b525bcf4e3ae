#pragma once

/// A search specialised to the matrix of the ordinary 9×9 Sudoku.

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace dlx::sudoku::classic {

inline constexpr std::size_t cell_count = 81;
inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// A grid row by row: 1 to 9, or 0 for an empty cell.
using Digits = std::array<std::uint8_t, cell_count>;

struct Cutoff {
    /// The search ends at this many solutions; at least 1.
    std::uint64_t solutions = unlimited;
    /// The search gives up rather than make more guesses than this.
    std::uint64_t guesses = unlimited;
};

struct Outcome {
    /// A lower bound if the guesses ran out.
    std::uint64_t solutions = 0;
    /// Meaningful only if there is a solution.
    Digits first{};
    std::uint64_t guesses = 0;
    bool out_of_guesses = false;
};

/// Counts the completions of `givens`, which may clash. It allocates nothing, needs 256 KB of stack, and may be called
/// from any thread. The outcome is the same on every machine.
[[nodiscard]] Outcome search(const Digits& givens, const Cutoff& cutoff = {});

/// Does the same for each of `puzzles`, with a cutoff of its own, and writes as many `outcomes`. Up to 32 puzzles
/// advance at once in the lanes of a vector, so a batch of a hundred or more is up to ten times faster than one call
/// each. A puzzle's neighbours can change the guesses that it takes to reach `cutoff.solutions`, but not its `first`.
void search(std::span<const Digits> puzzles, std::span<Outcome> outcomes, const Cutoff& cutoff = {});

}  // namespace dlx::sudoku::classic
