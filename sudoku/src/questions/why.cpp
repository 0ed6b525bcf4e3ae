#include "dlx/sudoku/why.hpp"

#include "questions/conflict.hpp"
#include "questions/solve.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku {
namespace {

/// False if the budget cut it short.
bool find_spare_givens(const CheckedPuzzle& checked, const Settings& settings, const Budget& budget,
                       WhyResult& result) {
    const Grid& puzzle = checked.grid();
    bool is_stopped = false;
    const auto can_go = [&](Cell cell, Grid grid) {
        grid.cells()[cell] = 0;
        const CountResult counted = count(CheckedPuzzle(checked, grid), 2, budget.limit(settings));
        budget.charge(counted.statistics);
        is_stopped = counted.status == Status::stopped;
        return !is_stopped && counted.count == 1;
    };
    Grid thinned = puzzle;
    for (Cell cell = 0; cell < puzzle.cells().size() && !is_stopped; ++cell) {
        const Placement given{cell, puzzle.cells()[cell]};
        if (given.digit == 0 || !can_go(cell, puzzle)) continue;
        result.spare.push_back(given);
        if (result.spare.size() > 1 && !can_go(cell, thinned)) continue;
        result.spare_together.push_back(given);
        thinned.cells()[cell] = 0;
    }
    return !is_stopped;
}

std::string cells_of(const std::vector<Placement>& givens, Shape shape) {
    std::string text;
    for (const Placement given : givens) text += ' ' + rules::cell_name(given.cell, shape);
    return text + '\n';
}

std::string explain_spare(const WhyResult& result, const Grid& puzzle) {
    const bool is_whole = result.status != Status::stopped;
    if (result.spare.empty()) return is_whole ? "one solution, and no given can go\n" : "one solution\n";
    const std::string text = "one solution, and " + std::string(is_whole ? "" : "at least ") +
                             std::to_string(result.spare.size()) + " of its " + std::to_string(puzzle.filled_count()) +
                             " givens can go\n";
    const std::string together = "all at once:" + cells_of(result.spare_together, puzzle.shape());
    if (result.spare == result.spare_together) return text + together;
    return text + "any one of:" + cells_of(result.spare, puzzle.shape()) + together;
}

std::string explain_difference(const Grid& one, const Grid& other) {
    std::string text = "several solutions, of which two differ in:";
    for (Cell cell = 0; cell < one.cells().size(); ++cell) {
        if (one.cells()[cell] == other.cells()[cell]) continue;
        text += ' ' + rules::cell_name(cell, one.shape()) + '=' + std::to_string(one.cells()[cell]) + '/' +
                std::to_string(other.cells()[cell]);
    }
    return text + '\n';
}

}  // namespace

WhyResult why(const Grid& puzzle, const Variant& variant, const Settings& settings) {
    const Settings heeded{.engine = settings.engine, .seed = settings.seed, .limits = settings.limits};
    const Budget budget(heeded);
    WhyResult result;
    const auto keep = [&](const Grid& grid) { result.solutions.push_back(grid); };
    const CountResult counted = for_each(puzzle, keep, 2, variant, budget.limit(heeded));
    budget.charge(counted.statistics);
    result.status = counted.status;

    if (result.status == Status::stopped) {
        result.solutions.clear();
        result.explanation = "unknown\n";
    } else if (result.solutions.empty()) {
        const bool is_minimal = minimise(result.conflict.emplace(Conflict{puzzle, variant}), heeded, budget);
        if (!is_minimal) result.status = Status::stopped;
        result.explanation = std::string("no solution, since these conflict") +
                             (is_minimal ? ":\n" : ", though fewer may:\n") + write_conflict(*result.conflict);
    } else if (result.solutions.size() == 1) {
        if (!find_spare_givens({puzzle, variant}, heeded, budget, result)) result.status = Status::stopped;
        result.explanation = explain_spare(result, puzzle);
    } else {
        result.explanation = explain_difference(result.solutions.front(), result.solutions.back());
    }
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx::sudoku
