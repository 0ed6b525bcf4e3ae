#include "dlx/sudoku/check.hpp"
#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/target.hpp"

namespace dlx::sudoku {

Verdict check(const Grid& puzzle, const Grid& answer, const CheckSettings& settings) {
    const Variant& variant = settings.variant;
    Verdict verdict{find_mismatch(puzzle, answer, variant)};
    if (answer.side() != puzzle.side()) return verdict;
    const Grid grid(puzzle.shape(), {answer.cells().begin(), answer.cells().end()});
    if (!verdict.fault && !settings.relaxed) {
        if (const auto clash = find_clash(grid, variant)) verdict.fault = clash->description;
    }
    if (!variant.diagonals && !variant.regions) verdict.penalty = penalty(grid).total();
    if (!settings.weights.empty()) {
        verdict.score = score(grid, settings.weights);
    } else if (grid.side() == Shape().side()) {
        verdict.score = score(grid, ring_weights(grid.shape()));
    }
    return verdict;
}

}  // namespace dlx::sudoku
