#include "dlx/sudoku/why.hpp"

#include <cstddef>
#include <string>
#include <vector>

#include "dlx/sudoku/text.hpp"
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

/// Likewise. The solution must stay what it is, which is not so if a strict rule loses one of its dots.
bool find_spare_rules(const CheckedPuzzle& checked, Variant whole, const Settings& settings, const Budget& budget,
                      WhyResult& result) {
    if (checked.shape().digit_count() > max_side_with_rules) return true;
    whole.diagonals = false;
    whole.rules.insert(whole.rules.end(), checked.diagonals().begin(), checked.diagonals().end());
    bool is_stopped = false;
    const auto can_go = [&](std::size_t place, Variant fewer) {
        fewer.rules.erase(fewer.rules.begin() + static_cast<std::ptrdiff_t>(place));
        if (find_broken_rule(result.solutions.front(), fewer)) return false;
        const CountResult counted = count(CheckedPuzzle(checked.grid(), fewer), 2, budget.limit(settings));
        budget.charge(counted.statistics);
        is_stopped = counted.status == Status::stopped;
        return !is_stopped && counted.count == 1;
    };
    Variant thinned = whole;
    for (std::size_t at = 0; at < whole.rules.size() && !is_stopped; ++at) {
        if (!can_go(at, whole)) continue;
        result.spare_rules.push_back(whole.rules[at]);
        const std::size_t place = at - result.spare_rules_together.size();
        if (result.spare_rules.size() > 1 && !can_go(place, thinned)) continue;
        result.spare_rules_together.push_back(whole.rules[at]);
        thinned.rules.erase(thinned.rules.begin() + static_cast<std::ptrdiff_t>(place));
    }
    return !is_stopped;
}

std::string explain_spare_rules(const WhyResult& result, const Rulebook& rulebook) {
    const bool is_whole = result.status != Status::stopped;
    const std::size_t rules = rulebook.rules().size() + rulebook.diagonals().size();
    if (rules == 0 || rulebook.shape().digit_count() > max_side_with_rules) return {};
    if (result.spare_rules.empty()) return is_whole ? "no rule can go\n" : "";
    const auto listed = [&](std::string text, const std::vector<Rule>& some) {
        for (const Rule& rule : some) text.append("\n  ").append(write_rule(rule, rulebook.shape()));
        return text + '\n';
    };
    return (is_whole ? "" : "at least ") + std::to_string(result.spare_rules.size()) + " of its " +
           std::to_string(rules) + " rules can go\n" +
           (result.spare_rules == result.spare_rules_together ? "" : listed("any one of:", result.spare_rules)) +
           listed("all at once:", result.spare_rules_together);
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
        text += ' ' + rules::cell_name(cell, one.shape()) + '=' + std::to_string(rules::digit_in(cell, one)) + '/' +
                std::to_string(rules::digit_in(cell, other));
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
        const CheckedPuzzle checked(puzzle, variant);
        if (!find_spare_givens(checked, heeded, budget, result)) result.status = Status::stopped;
        result.explanation = explain_spare(result, puzzle);
        if (result.status != Status::stopped && !find_spare_rules(checked, variant, heeded, budget, result)) {
            result.status = Status::stopped;
        }
        result.explanation += explain_spare_rules(result, checked);
    } else {
        result.explanation = explain_difference(result.solutions.front(), result.solutions.back());
    }
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx::sudoku
