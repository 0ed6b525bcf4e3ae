#pragma once

/// Making puzzles. `generate` may be called from any thread, and the types are plain values.

#include <cstddef>
#include <optional>

#include "dlx/search.hpp"
#include "dlx/sudoku/grid.hpp"
#include "dlx/sudoku/hints.hpp"
#include "dlx/sudoku/rules.hpp"

namespace dlx::sudoku {

/// What maps the given cells onto each other.
enum class Symmetry {
    none,          ///< Any cells may be given.
    half_turn,     ///< Turning the grid upside down.
    quarter_turn,  ///< Turning it on its side.
    mirror,        ///< Left and right change places.
    diagonal,      ///< Rows and columns change places.
};

/// The kind of puzzle that is wanted.
struct Recipe {
    /// Its size, its rules, and the symmetry of its givens.
    Shape shape = {};
    Variant variant = {};
    Symmetry symmetry = Symmetry::none;
    /// How many. If unset, the puzzle is minimal: no given can go, along with those that the symmetry ties to it.
    /// Above 16×16, a given also stays if a short search cannot tell.
    std::optional<std::size_t> givens = {};
    /// What `rate` is to say of it. A given then also stays if the puzzle would be harder without it.
    std::optional<Grade> grade = {};
};

/// The answer of `generate`.
struct GenerateResult {
    /// Stopped if a limit was reached, or if a long search found no puzzle with so few givens or of that grade.
    /// No solution if the variant allows no full grid.
    Status status = Status::no_solution;
    /// It has exactly one solution. If stopped, it is the one with the fewest givens so far, if there is any.
    std::optional<Grid> puzzle;
    Statistics statistics;
};

/// Makes a puzzle from `settings.seed`; of the other settings, it heeds only the limits and the engine.
/// Throws `Error` as `solve` does, and for a number of givens or a grade that is known to be impossible.
[[nodiscard]] GenerateResult generate(const Recipe& recipe, const Settings& settings = {});

}  // namespace dlx::sudoku
