#pragma once

/// What makes a grid valid. These functions may be called from any thread.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku {

/// The most digits of a grid that has a `Rule`.
inline constexpr int max_side_with_rules = 35;

/// A rule of a variant, such as `{"cage", {15}, {2, 3}}`: a plain value. The manual lists what each kind takes.
struct Rule {
    /// As in the plain form of a file: `cage`, `anti-knight` and so on.
    std::string name;
    /// Its sum, difference or digits, if it has any.
    std::vector<int> numbers = {};
    /// Numbered as by `Shape::cell`. A clue beside a row or column has all of that, from the clue inwards.
    std::vector<std::uint32_t> cells = {};
    /// The pattern of a setter's own rule, without its slashes.
    std::string pattern = {};
    /// The rules within an `any-of` or an `all-of`.
    std::vector<Rule> parts = {};

    friend bool operator==(const Rule&, const Rule&) = default;
};

/// Departures from the usual rules, by which each row, column and box holds every digit once.
///
/// A function that takes a variant throws `Error` unless the regions have its grid's side and are all of one size,
/// what is eliminated lies within the grid, and each rule is known and has what its kind takes.
struct Variant {
    /// Whether both long diagonals hold every digit too.
    bool diagonals = false;
    /// Jigsaw regions, which replace the boxes: each cell holds the number of its region, from 1.
    std::optional<Grid> regions = {};
    /// The candidates that pencil marks leave out, in any order. No solution has one of them, even as a given.
    std::vector<Placement> eliminated = {};
    /// Cages, lines, dots and all else that a solution must obey.
    std::vector<Rule> rules = {};
};

/// Two cells that hold the same digit and may not.
struct Clash {
    /// The cells, numbered as by `Shape::cell`.
    std::size_t first = 0;
    std::size_t second = 0;
    /// A sentence that names the digit and both cells, counting rows and columns from 1.
    std::string description;
};

/// Finds the clash whose second cell comes first, if there is any, in a row, column, box, region or one of the
/// `diagonals`. Throws `Error` if the variant does not fit.
[[nodiscard]] std::optional<Clash> find_clash(const Grid& grid, const Variant& variant = {});

/// The place in `variant.rules` of the first that `grid` breaks, if any. Throws `Error` if the variant does not fit, or
/// if it has rules and the grid is not full.
[[nodiscard]] std::optional<std::size_t> find_broken_rule(const Grid& grid, const Variant& variant);

/// Says why `answer` does not complete `puzzle`, clashes aside: it has another side, or a cell that is empty, has lost
/// its given or holds an eliminated digit. Throws `Error` if the variant does not fit.
[[nodiscard]] std::optional<std::string> find_mismatch(const Grid& puzzle, const Grid& answer,
                                                       const Variant& variant = {});

}  // namespace dlx::sudoku
