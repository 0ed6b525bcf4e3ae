#pragma once

/// Searches of the whole grid as an exact cover.

#include <cstddef>
#include <optional>

#include "common/random.hpp"
#include "dlx/sudoku/grid.hpp"
#include "fill/lacking.hpp"
#include "fill/team.hpp"

namespace dlx::sudoku::filling {

/// What a search of the whole grid found out.
struct Finding {
    std::optional<Grid> grid = {};
    /// No full grid has a lower penalty.
    std::size_t bound = 0;
};

/// Looks for a perfect grid, if the givens do not clash and leave so few candidates that it may be found without local
/// search. It takes only a part of the budget, and may return a grid that is not perfect. `lacking` is that of the
/// givens.
Finding seek_perfect(const Grid& givens, const Lacking& lacking, const Budget& budget, Random& random);

/// Looks for the best grid with a penalty below `to_beat`, as a partial cover. With no budget it runs to the end.
Finding seek_optimum(const Grid& givens, std::size_t to_beat, const std::optional<Budget>& budget, unsigned threads);

}  // namespace dlx::sudoku::filling
