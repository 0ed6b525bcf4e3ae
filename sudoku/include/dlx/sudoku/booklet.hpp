#pragma once

/// Puzzles to print. These may be called from any thread, and the types are plain values.

#include <optional>
#include <span>
#include <string>

#include "dlx/sudoku/hints.hpp"
#include "dlx/sudoku/text.hpp"

namespace dlx::sudoku {

inline constexpr int most_puzzles_per_page = 12;

struct BookletPuzzle {
    Grid givens;
    Variant variant = {};
    Alphabet alphabet = Alphabet::from_one;
    /// `complete` sets these. The label stands beside the puzzle's number.
    Grid solution = {};
    std::string label = {};
};

/// Gives the puzzle its solution, and its grade and rating as a label. False if a limit stopped that.
/// Throws `Error` as `rate` does, and unless there is exactly one solution.
[[nodiscard]] bool complete(BookletPuzzle& puzzle, const Settings& settings = {});

struct BookletSettings {
    std::string title = "Sudoku";
    /// From 1 to `most_puzzles_per_page`. By default 4, or fewer if a grid is large.
    std::optional<int> per_page = {};
};

/// One HTML document that needs no other file: numbered puzzles, and then their solutions, on pages that fit both A4
/// and Letter. Throws `Error` if there is no puzzle, for settings out of range, or as `to_svg` does.
[[nodiscard]] std::string to_html(std::span<const BookletPuzzle> puzzles, const BookletSettings& settings = {});

}  // namespace dlx::sudoku
