#pragma once

/// Making puzzles. `generate` may be called from any thread, and the types are plain values.

#include <cstddef>
#include <optional>
#include <vector>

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

/// On the scale of `RateResult::rating`, with both ends.
struct RatingRange {
    double lowest = 0;
    double highest = 0;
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
    /// What `rate` is to say of it. A given then also stays if the puzzle would be harder without it. Here
    /// `beyond` is any grade above `fish`.
    std::optional<Grade> grade = {};
    /// Likewise for its rating.
    std::optional<RatingRange> ratings = {};
    /// The cells that are filled here are to be the givens. It takes the place of a symmetry and a number.
    std::optional<Grid> pattern = {};
    /// Cages over the whole grid, with that symmetry, are to take the place of givens. Two of them stay apart if they
    /// would be large together, if the puzzle would be too hard, or if a short search cannot prove it proper.
    bool is_killer = false;
};

/// The answer of `generate`.
struct GenerateResult {
    /// Stopped if a limit was reached, or if a long search found no such puzzle.
    /// No solution if the variant allows no full grid.
    Status status = Status::no_solution;
    /// It has exactly one solution. If stopped, it is the one with the fewest givens so far, if there is any.
    std::optional<Grid> puzzle;
    Statistics statistics;
    /// A killer's cages, which are to be added to the rules of the recipe's variant.
    std::vector<Rule> cages = {};
};

/// Makes a puzzle from `settings.seed`; of the other settings, it heeds only the limits and the engine.
/// Throws `Error` as `solve` does, and for a recipe that is known to be impossible.
[[nodiscard]] GenerateResult generate(const Recipe& recipe, const Settings& settings = {});

}  // namespace dlx::sudoku
