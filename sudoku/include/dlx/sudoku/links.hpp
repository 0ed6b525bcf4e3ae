#pragma once

/// Puzzles as links to the pages on which people set and solve them. It may be called from any thread.

#include <string>

#include "dlx/sudoku/rules.hpp"

namespace dlx::sudoku {

enum class Site { fpuzzles, sudokupad, iss };

/// In UTF-8. ISS has no place for them.
struct Credits {
    std::string title = {};
    std::string author = {};
};

/// A link that opens the puzzle there, with its rules in words, and that a `Reader` reads as a puzzle with the same
/// solutions. Throws `Error` if the variant does not fit, or if the site has no such grid.
[[nodiscard]] std::string write_link(const Grid& grid, const Variant& variant, Site site, const Credits& credits = {});

}  // namespace dlx::sudoku
