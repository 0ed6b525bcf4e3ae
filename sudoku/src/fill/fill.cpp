#include "dlx/sudoku/fill.hpp"

#include <algorithm>

#include "fill/greedy.hpp"
#include "fill/swap_search.hpp"
#include "fill/tally.hpp"

namespace dlx::sudoku {

using namespace filling;

Seconds default_fill_time(Shape shape) { return Seconds(3) * std::max(1.0, shape.cell_count() / (900.0 * 900.0)); }

FillResult fill(const Grid& givens, const FillSettings& settings) {
    Limits limits = settings.limits;
    if (!limits.time && !limits.work) limits.time = default_fill_time(givens.shape());
    Meter meter(limits);
    const Budget budget(meter);
    Random random(settings.seed);
    Grid grid = givens;
    fill_greedily(grid, budget, random);
    if (SwapSearch::fits(givens.shape())) {
        SwapSearch search(givens, grid, random.next());
        const double heat = std::max(0.8, 10.0 / givens.shape().box_width());
        search.run(budget, {heat, heat}, 0);
        grid = search.best();
    }
    return {.grid = grid, .penalty = penalty(grid), .bound = Tally(givens).repeats(), .work = meter.work()};
}

}  // namespace dlx::sudoku
