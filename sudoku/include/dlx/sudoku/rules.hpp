#pragma once

/// What makes a grid valid. These functions may be called from any thread.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku {

/// Departures from the usual rules, by which each row, column and box holds every digit once.
///
/// A function that takes a variant throws `Error` unless the regions have its grid's side and are all of one size, and
/// what is eliminated lies within the grid.
struct Variant {
    /// Whether both long diagonals hold every digit too.
    bool diagonals = false;
    /// Jigsaw regions, which replace the boxes: each cell holds the number of its region, from 1.
    std::optional<Grid> regions = {};
    /// The candidates that pencil marks leave out, in any order. No solution has one of them, even as a given.
    std::vector<Placement> eliminated = {};
};

/// Two cells that hold the same digit and may not.
struct Clash {
    /// The cells, numbered as by `Shape::cell`.
    std::size_t first = 0;
    std::size_t second = 0;
    /// A sentence that names the digit and both cells, counting rows and columns from 1.
    std::string description;
};

/// Finds the clash whose second cell comes first, if there is any. Throws `Error` if the variant does not fit.
[[nodiscard]] std::optional<Clash> find_clash(const Grid& grid, const Variant& variant = {});

/// Says why `answer` does not complete `puzzle`, clashes aside: it has another side, or a cell that is empty, has lost
/// its given or holds an eliminated digit. Throws `Error` if the variant does not fit.
[[nodiscard]] std::optional<std::string> find_mismatch(const Grid& puzzle, const Grid& answer,
                                                       const Variant& variant = {});

}  // namespace dlx::sudoku
