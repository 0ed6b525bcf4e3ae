#pragma once

/// Puzzles with rules. Most have few solutions and a vast tree, so each question starts with the core's `few`, or with
/// a search of the cells' domains.

#include <cstdint>
#include <optional>
#include <vector>

#include "common/budget.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "dlx/sudoku/solve.hpp"
#include "rules/rulebook.hpp"

namespace dlx::sudoku {

/// The first solutions of a puzzle.
struct Listing {
    Status status = Status::stopped;
    std::vector<Grid> grids = {};
    /// Whether there may be more that are wanted, and there is budget left to look.
    bool is_open = false;
};

/// Whether the settings leave the method to us.
bool may_list(const Rulebook& rulebook, const Settings& settings);

/// Lists up to `most` solutions, but no more than is quickly done where they abound.
Listing list_first(const CheckedPuzzle& puzzle, std::optional<std::uint64_t> most, const Settings& settings,
                   const Budget& budget);

}  // namespace dlx::sudoku
