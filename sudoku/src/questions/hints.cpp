#include "dlx/sudoku/hints.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "dlx/sudoku/names.hpp"
#include "dlx/sudoku/text.hpp"
#include "hints/steps.hpp"
#include "hints/wording.hpp"
#include "questions/conflict.hpp"
#include "questions/solve.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku {
namespace {

/// Someone waits for a hint, while a search of a large or hard grid may never end. Each of the three, for a solution, a
/// conflict and suspects, gets so many nodes divided by the number of cells, since a node costs more in a larger grid.
constexpr std::uint64_t work_for_hint_search = 8'000'000;

/// It gets no more than half of what is left, so that a search which is given up does not stop the hint.
void search_briefly(const Budget& budget, Shape shape, const auto& run) {
    const Budget brief(budget.part(0.5, 0.5).limits(work_for_hint_search / shape.cell_count()));
    try {
        run(brief);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the puzzle is too large to search, as if work ran out.
    }
    budget.charge(brief.statistics());
}

std::vector<Placement> suspects_among(const Grid& conflicting, const CheckedPuzzle& puzzle, const Budget& budget) {
    std::vector<Placement> suspects;
    Grid grid = puzzle.grid();
    for (Cell cell = 0; cell < grid.cells().size() && !budget.is_spent(); ++cell) {
        if (conflicting.cells()[cell] == 0) continue;
        const Digit given = std::exchange(grid.cells()[cell], 0);
        const CountResult counted = count(CheckedPuzzle(puzzle, grid), 2, budget.limit({}));
        budget.charge(counted.statistics);
        budget.charge(work_to_set_up(grid.shape()));
        if (counted.status == Status::solved && counted.count == 1) suspects.push_back({cell, given});
        grid.cells()[cell] = given;
    }
    return suspects;
}

std::string describe_fault(const Conflict& conflict, const std::vector<Placement>& suspects) {
    const Shape shape = conflict.givens.shape();
    const auto entry = [&](Cell cell) {
        return rules::cell_name(cell, shape) + '=' + std::to_string(rules::digit_in(cell, conflict.givens));
    };
    std::string parts;
    const auto add = [&](const std::string& part) { parts += (parts.empty() ? "" : ", ") + part; };
    for (Cell cell = 0; cell < shape.cell_count(); ++cell) {
        if (conflict.givens.cells()[cell] != 0) add(entry(cell));
    }
    std::set<Cell> marked;
    for (const Placement placement : conflict.variant.eliminated) marked.insert(placement.cell);
    for (const Cell cell : marked) add("the pencil marks of " + rules::cell_name(cell, shape));
    for (const Rule& rule : conflict.variant.rules) add(write_rule(rule, shape));

    std::string text;
    for (const Placement suspect : suspects) {
        text += (text.empty() ? "; there is exactly one without " : ", or without ") + entry(suspect.cell);
    }
    return parts.empty() ? text : text + "; at least one of these is wrong: " + parts;
}

/// Finds what is at fault in a puzzle that has no solution.
void look_for_mistake(const CheckedPuzzle& puzzle, const Variant& variant, const Budget& budget, HintsResult& result) {
    const auto search = [&](const auto& run) { search_briefly(budget, puzzle.grid().shape(), run); };
    // A contradiction that shows only after some steps would make no sense without them.
    const bool is_evident = result.steps.empty() && !result.contradiction.empty();
    result = {.end = HintsResult::End::contradiction,
              .contradiction = is_evident ? result.contradiction : "the grid cannot be completed"};
    Conflict& conflict = result.conflict.emplace(Conflict{puzzle.grid(), variant});
    search([&](const Budget& brief) { minimise(conflict, {}, brief); });
    search([&](const Budget& brief) { result.suspects = suspects_among(conflict.givens, puzzle, brief); });
    result.contradiction += describe_fault(conflict, result.suspects);
}

Hint hint_of(const hinting::Step& step, const hinting::Matrix& matrix) {
    Hint hint{step.technique->grade, std::string(step.name)};
    if (step.pattern.placed) hint.placed = matrix.placement_of(*step.pattern.placed);
    for (const Option option : step.pattern.removed) hint.removed.push_back(matrix.placement_of(option));
    hint.description = describe(step, matrix);
    hint.rating = hinting::in_units(step.rating);
    std::set<Cell> cells;
    std::set<Option> premises(step.premises.begin(), step.premises.end());
    for (const Item base : step.pattern.bases) {
        for (const Option option : matrix.options(base)) {
            cells.insert(matrix.cell_of(option));
            if (matrix.is_open(option)) premises.insert(option);
        }
    }
    hint.cells.assign(cells.begin(), cells.end());
    for (const Option option : premises) hint.premises.push_back(matrix.placement_of(option));
    for (const auto& [from, to, is_strong] : step.links) {
        hint.links.push_back({matrix.placement_of(from), matrix.placement_of(to), is_strong});
    }
    return hint;
}

void take_steps(hinting::Stepper& stepper, Grade hardest, std::optional<std::size_t> most, HintsResult& result) {
    using End = HintsResult::End;
    while (result.steps.size() != most) {
        const std::optional<hinting::Step> step = stepper.step(hardest);
        if (!step) break;
        result.steps.push_back(hint_of(*step, stepper.matrix()));
    }
    result.end = stepper.is_solved() ? End::full : result.steps.size() == most ? End::enough : End::stuck;
    if (stepper.contradiction()) result.end = End::contradiction;
}

/// Looks briefly for solutions, and notes in the result whether there is any. True if there is just one.
bool look_for_solutions(const CheckedPuzzle& puzzle, std::uint64_t most, const Budget& budget, HintsResult& result) {
    CountResult counted;
    counted.status = Status::stopped;
    search_briefly(budget, puzzle.grid().shape(), [&](const Budget& brief) {
        counted = count(puzzle, most, brief.limit({}));
        brief.charge(counted.statistics);
    });
    result.is_solvable = counted.count != 0;
    result.has_several = counted.count > 1;
    if (counted.status == Status::no_solution) result.end = HintsResult::End::contradiction;
    return most > 1 && counted.status == Status::solved && counted.count == 1;
}

/// The harder steps need to know whether the solution is unique, and are wasted if there is none.
void take_all_steps(hinting::Stepper& stepper, const CheckedPuzzle& puzzle, std::optional<std::size_t> most,
                    const Budget& budget, HintsResult& result) {
    using End = HintsResult::End;
    take_steps(stepper, Grade::wings, most, result);
    if (result.end == End::enough) look_for_solutions(puzzle, 1, budget, result);
    if (result.end != End::stuck) return;
    if (look_for_solutions(puzzle, 2, budget, result)) stepper.suppose_unique();
    if (result.end == End::stuck) take_steps(stepper, Grade::beyond, most, result);
}

}  // namespace

std::string_view name_of(Grade grade) {
    for (const auto& [name, named] : grade_names()) {
        if (named == grade) return name;
    }
    throw Error("there is no such grade");
}

HintsResult hints(const Grid& puzzle, std::optional<std::size_t> most, const Variant& variant,
                  const Settings& settings) {
    const CheckedPuzzle checked(puzzle, variant);
    const Budget budget(settings.limits);
    HintsResult result;
    std::optional<hinting::Stepper> stepper;
    try {
        stepper.emplace(checked, budget).start(puzzle);
        take_all_steps(*stepper, checked, most, budget, result);
    } catch (const Budget::Expired&) {
        result.end = HintsResult::End::stopped;
    }
    if (stepper) result.contradiction = stepper->contradiction().value_or("");
    if (stepper && !stepper->contradiction()) result.candidates = stepper->matrix().candidates();
    result.is_solvable = result.is_solvable || result.end == HintsResult::End::full;
    if (result.end == HintsResult::End::contradiction) look_for_mistake(checked, variant, budget, result);
    result.statistics = budget.statistics();
    return result;
}

RateResult rate(const Grid& puzzle, const Variant& variant, const Settings& settings) {
    const CheckedPuzzle checked(puzzle, variant);
    const Budget budget(settings.limits);
    RateResult result;
    try {
        hinting::Stepper stepper(checked, budget);
        // Easy steps that finish a puzzle prove it proper, even where a search would not end.
        stepper.start(puzzle);
        bool is_proper = stepper.finish(Grade::fish);
        if (!is_proper && !stepper.contradiction()) {
            const CountResult counted = count(checked, 2, budget.limit({}));
            budget.charge(counted.statistics);
            result.status = counted.status;
            is_proper = counted.status == Status::solved && counted.count == 1;
        }
        if (is_proper) {
            const hinting::Hardest hardest = stepper.assess(puzzle);
            result = {Status::solved, hardest.grade, std::string(hardest.name)};
            if (!hardest.name.empty()) result.rating = hinting::in_units(hardest.rating);
        }
    } catch (const Budget::Expired&) {
        result.status = Status::stopped;
    }
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx::sudoku
