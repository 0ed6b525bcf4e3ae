#include "fill/pencil_marks.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "dlx/search.hpp"
#include "dlx/sudoku/encoding.hpp"

namespace dlx::sudoku::filling {
namespace {

/// The answer if the search finds none in time: each cell takes one of its candidates.
Grid any_candidates(const Grid& givens, const Encoding& encoding) {
    Grid grid(givens.shape());
    for (std::uint32_t option = 0; option < encoding.problem().option_count(); ++option) {
        const auto [cell, digit] = encoding.placement(Option{option});
        grid.cells()[cell] = digit;
    }
    if (const std::size_t cell = std::ranges::find(grid.cells(), 0) - grid.cells().begin();
        cell < grid.cells().size()) {
        throw Error("row " + std::to_string(cell / grid.side() + 1) + ", column " +
                    std::to_string(cell % grid.side() + 1) + " has no candidate");
    }
    return grid;
}

}  // namespace

FillResult fill_within_marks(const Grid& givens, const FillSettings& wanted, const Limits& limits) {
    const Encoding encoding(givens,
                            {.variant = {.eliminated = wanted.eliminated}, .relaxed = true, .standalone = true});
    Grid grid = any_candidates(givens, encoding);
    const PartialResult found =
        partial(encoding.problem(), {encoding.waivers()}, {.seed = wanted.seed, .limits = limits});
    if (found.choice) grid = encoding.decode(found.choice->options);
    const Penalty missing = penalty(grid);
    return {std::move(grid), missing, static_cast<std::size_t>(std::max<Cost>(found.bound, 0)), found.statistics.nodes};
}

}  // namespace dlx::sudoku::filling
