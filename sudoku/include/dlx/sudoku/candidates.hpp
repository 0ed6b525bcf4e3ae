#pragma once

/// The digits that each cell has in some solution. These functions may be called from any thread.

#include <span>
#include <string>
#include <vector>

#include "dlx/search.hpp"
#include "dlx/sudoku/grid.hpp"
#include "dlx/sudoku/rules.hpp"

namespace dlx::sudoku {

/// The answer of `candidates`.
struct CandidatesResult {
    Status status = Status::no_solution;
    /// By cell and then by digit, with the givens among them. If stopped, all that are not yet ruled out.
    std::vector<Placement> candidates;
    Statistics statistics;
};

/// Finds the true candidates without visiting every solution. Of the settings, it heeds the limits, the engine and the
/// seed. Throws `Error` as `solve` does.
[[nodiscard]] CandidatesResult candidates(const Grid& puzzle, const Variant& variant = {},
                                          const Settings& settings = {});

/// These write candidates so that a `Reader` reads them back, with the regions, diagonals and rules of `variant`. The
/// first gives a grid of groups at side 9, and else a row of typed givens a line. The second gives 729 pencil marks for
/// a plain 9×9 grid, and else ISS's text. Both throw `Error` beyond `max_side_with_rules`, for a candidate outside the
/// grid, and for a cell that has none.
[[nodiscard]] std::string write_candidate_grid(std::span<const Placement> candidates, Shape shape,
                                               const Variant& variant = {});
[[nodiscard]] std::string write_candidate_line(std::span<const Placement> candidates, Shape shape,
                                               const Variant& variant = {});

}  // namespace dlx::sudoku
