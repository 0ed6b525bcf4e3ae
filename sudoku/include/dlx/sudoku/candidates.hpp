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

/// These write candidates so that a `Reader` reads them back. At side 9 they give a grid of groups, and a line of 729
/// pencil marks; at any other, a row of typed givens a line, and ISS's text. Both throw `Error` beyond
/// `max_side_with_rules`, for a candidate outside the grid, and for a cell that has none.
[[nodiscard]] std::string write_candidate_grid(std::span<const Placement> candidates, Shape shape);
[[nodiscard]] std::string write_candidate_line(std::span<const Placement> candidates, Shape shape);

}  // namespace dlx::sudoku
