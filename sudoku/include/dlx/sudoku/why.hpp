#pragma once

/// What a setter would change in a puzzle. `why` may be called from any thread, and the types are plain values.

#include <optional>
#include <string>
#include <vector>

#include "dlx/search.hpp"
#include "dlx/sudoku/grid.hpp"
#include "dlx/sudoku/rules.hpp"

namespace dlx::sudoku {

/// A part of a puzzle that has no solution. It keeps the rows, the columns and the boxes or regions.
struct Conflict {
    Grid givens;
    Variant variant;
};

/// The answer of `why`.
struct WhyResult {
    /// It is `stopped` if a limit came at any point. What is set then is true, but the conflict may not be minimal, and
    /// more givens and rules may be spare.
    Status status = Status::no_solution;
    /// Two if there are several, and one only if it is known to be the only one.
    std::vector<Grid> solutions = {};
    /// With no solution. It would have one without any of its givens, its rules, its diagonals or the pencil marks of
    /// a cell, except that a strict rule keeps all of its dots or marks.
    std::optional<Conflict> conflict = {};
    /// With one solution: the givens of which any one can go, and some of those that can all go at once, after which
    /// no other can. Both are in the order of their cells.
    std::vector<Placement> spare = {};
    std::vector<Placement> spare_together = {};
    /// The same as lines for people, of which the first sums it up. Its wording may change.
    std::string explanation = {};
    Statistics statistics = {};
    /// As `spare` and `spare_together`, for rules, while all givens stay. Each of the `diagonals` is a rule here.
    std::vector<Rule> spare_rules = {};
    std::vector<Rule> spare_rules_together = {};
};

/// Takes a search or two for each given and rule. Of the settings, it heeds the limits, the engine and the seed.
/// Throws `Error` as `solve` does.
[[nodiscard]] WhyResult why(const Grid& puzzle, const Variant& variant = {}, const Settings& settings = {});

}  // namespace dlx::sudoku
