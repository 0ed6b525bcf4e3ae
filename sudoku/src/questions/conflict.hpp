#pragma once

#include <cstdint>
#include <string>

#include "common/budget.hpp"
#include "dlx/sudoku/why.hpp"

namespace dlx::sudoku {

/// What starting a search is worth in nodes, so that a limit on work also ends a long series of short ones.
inline std::uint64_t work_to_set_up(Shape shape) {
    constexpr std::uint64_t options_a_node = 32;
    return shape.cell_count() * shape.side() / options_a_node;
}

/// Takes parts out of a puzzle with no solution for as long as it has none. False if the budget cut that short.
bool minimise(Conflict& conflict, const Settings& settings, const Budget& budget);

/// Its size, rules, givens and pencil marks as a person would type them, a line each.
std::string write_conflict(const Conflict& conflict);

}  // namespace dlx::sudoku
