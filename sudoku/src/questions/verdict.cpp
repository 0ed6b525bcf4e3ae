#include "dlx/sudoku/check.hpp"
#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/target.hpp"
#include "dlx/sudoku/text.hpp"
#include "rules/rulebook.hpp"

namespace dlx::sudoku {

Verdict check(const Grid& puzzle, const Grid& answer, const CheckSettings& settings) {
    const Variant& variant = settings.variant;
    Verdict verdict{find_mismatch(puzzle, answer, variant)};
    if (answer.side() != puzzle.side()) return verdict;
    const Grid grid(puzzle.shape(), {answer.cells().begin(), answer.cells().end()});
    const CheckedPuzzle filled(Rulebook(grid.shape(), variant), grid);
    if (!verdict.fault && !settings.relaxed) {
        if (const auto clash = find_clash(filled)) verdict.fault = clash->description;
    }
    if (!verdict.fault) {
        if (const auto broken = find_broken_rule(filled)) {
            verdict.fault = "it breaks the rule '" + write_rule(variant.rules[*broken], grid.shape()) + "'";
        }
    }
    if (filled.has_usual_rules()) verdict.penalty = penalty(grid).total();
    if (!settings.weights.empty()) {
        verdict.score = score(grid, settings.weights);
    } else if (grid.side() == Shape().side()) {
        verdict.score = score(grid, ring_weights(grid.shape()));
    }
    return verdict;
}

}  // namespace dlx::sudoku
