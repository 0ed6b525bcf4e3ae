#include "dlx/sudoku/target.hpp"

#include <algorithm>

#include "encoding/encode.hpp"
#include "grid/checks.hpp"
#include "questions/solve.hpp"

namespace dlx::sudoku {
namespace {

/// Where digits are from 0 an empty cell counts as -1, so a `Digit` put there still adds itself.
Cost weighted_sum(const Grid& grid, std::span<const Cost> weights) {
    Cost total = 0;
    for (std::size_t cell = 0; cell < weights.size(); ++cell)
        total += weights[cell] * grid.shape().value(grid.cells()[cell]);
    return total;
}

}  // namespace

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
    return weighted_sum(grid, weights);
}

TargetResult target(const Grid& givens, std::span<const Cost> weights, const Variant& variant,
                    const Settings& settings) {
    const Budget budget(settings);
    const CheckedPuzzle puzzle(givens, variant);
    check_weights(weights, givens.shape());
    const Cost of_givens = weighted_sum(givens, weights);
    if (find_clash(puzzle)) return {};

    Cost ceiling = of_givens;
    for (std::size_t cell = 0; cell < weights.size(); ++cell) {
        if (givens.cells()[cell] == 0 && !givens.shape().is_hole(cell))
            ceiling += std::max(weights[cell], weights[cell] * givens.shape().digit_count());
    }
    // Rules leave few grids and give the bound little to work with, so the grids are listed first.
    constexpr std::uint64_t most_listed = 1000;
    TargetResult result{Status::stopped, {}, 0, ceiling, {}};
    const auto keep_best = [&](const Grid& grid) {
        if (result.solution && weighted_sum(grid, weights) <= result.score) return;
        result.solution = grid;
        result.score = weighted_sum(grid, weights);
    };
    if (suits_model(puzzle, settings)) {
        const CountResult listed = list(puzzle, keep_best, most_listed, settings, budget);
        result.statistics = listed.statistics;
        if (listed.count != most_listed) {
            result.status = listed.status;
            if (result.status == Status::solved) result.bound = result.score;
            return result;
        }
    }

    const std::optional<Encoding> encoding = encode(puzzle, settings, budget, weights);
    if (!encoding) return result;

    const BestResult found = best(encoding->problem(), {.maximize = true}, resumable(puzzle, budget.limit(settings)));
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
