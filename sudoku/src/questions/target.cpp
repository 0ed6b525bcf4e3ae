#include "dlx/sudoku/target.hpp"

#include <algorithm>

#include "encoding/encode.hpp"
#include "grid/checks.hpp"
#include "questions/listing.hpp"

namespace dlx::sudoku {

std::vector<Cost> ring_weights(Shape shape) {
    constexpr Cost border_weight = 6;
    const int last = shape.side() - 1;
    std::vector<Cost> weights;
    for (int row = 0; row <= last; ++row) {
        for (int column = 0; column <= last; ++column) {
            weights.push_back(border_weight + std::min({row, column, last - row, last - column}));
        }
    }
    return weights;
}

Cost score(const Grid& grid, std::span<const Cost> weights) {
    check_digits(grid);
    check_weights(weights, grid.shape());
    Cost total = 0;
    for (std::size_t cell = 0; cell < weights.size(); ++cell) total += weights[cell] * grid.cells()[cell];
    return total;
}

TargetResult target(const Grid& puzzle, std::span<const Cost> weights, const Variant& variant,
                    const Settings& settings) {
    const Budget budget(settings);
    const Cost of_givens = score(puzzle, weights);
    if (find_clash(puzzle, variant)) return {};

    Cost ceiling = of_givens;
    for (std::size_t cell = 0; cell < weights.size(); ++cell) {
        if (puzzle.cells()[cell] == 0) ceiling += std::max(weights[cell], weights[cell] * puzzle.side());
    }
    // Rules leave few grids and give the bound little to work with, so the grids are listed first.
    const Listing listing =
        may_list(variant, settings) ? list_first(puzzle, {}, variant, settings, budget) : Listing{.is_open = true};
    TargetResult result{Status::stopped, {}, 0, ceiling, budget.statistics()};
    for (const Grid& grid : listing.grids) {
        if (result.solution && score(grid, weights) <= result.score) continue;
        result.solution = grid;
        result.score = score(grid, weights);
    }
    if (!listing.is_open) {
        result.status = listing.status;
        if (result.status == Status::solved) result.bound = result.score;
        return result;
    }

    const std::optional<Encoding> encoding =
        encode(puzzle, {.variant = variant, .weights = {weights.begin(), weights.end()}}, settings, budget);
    if (!encoding) return result;

    const BestResult found = best(encoding->problem(), {.maximize = true}, budget.limit(settings));
    result.status = found.status;
    result.bound = std::min(of_givens + found.bound, ceiling);
    result.statistics += found.statistics;
    if (!found.solutions.empty() && (!result.solution || of_givens + found.solutions.front().cost > result.score)) {
        result.solution = encoding->decode(found.solutions.front().options);
        result.score = of_givens + found.solutions.front().cost;
    }
    return result;
}

}  // namespace dlx::sudoku
