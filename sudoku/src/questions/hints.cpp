#include "dlx/sudoku/hints.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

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

/// No more than half of what is left, so that a search which is given up does not stop the hint.
Budget briefly(const Budget& budget, Shape shape) {
    return Budget(budget.part(0.5, 0.5).limits(work_for_hint_search / shape.cell_count()));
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
        return rules::cell_name(cell, shape) + '=' + std::to_string(conflict.givens.cells()[cell]);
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

/// Turns the result into a contradiction if there is no solution, and finds what is at fault.
void look_for_mistake(const CheckedPuzzle& puzzle, const Variant& variant, const Budget& budget, HintsResult& result) {
    const auto search = [&](const auto& run) {
        const Budget brief = briefly(budget, puzzle.grid().shape());
        try {
            run(brief);
        } catch (
            const Error&) {  // NOLINT(bugprone-empty-catch): the puzzle is too large to search, as if work ran out.
        }
        budget.charge(brief.statistics());
    };
    if (result.end != HintsResult::End::contradiction) {
        Status status = Status::stopped;
        search([&](const Budget& brief) {
            const SolveResult found = solve(puzzle, brief.limit({}));
            brief.charge(found.statistics);
            status = found.status;
        });
        result.is_solvable = status == Status::solved;
        if (status != Status::no_solution) return;
    }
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
    Hint hint{step.technique->grade, std::string(step.technique->name)};
    if (step.pattern.placed) hint.placed = matrix.placement_of(*step.pattern.placed);
    for (const Option option : step.pattern.removed) hint.removed.push_back(matrix.placement_of(option));
    hint.description = describe(step, matrix);
    return hint;
}

HintsResult::End take_steps(hinting::Stepper& stepper, std::optional<std::size_t> most, std::vector<Hint>& steps) {
    using End = HintsResult::End;
    while (steps.size() != most) {
        const std::optional<hinting::Step> step = stepper.step();
        if (!step) break;
        steps.push_back(hint_of(*step, stepper.matrix()));
    }
    if (stepper.contradiction()) return End::contradiction;
    return stepper.is_solved() ? End::full : steps.size() == most ? End::enough : End::stuck;
}

}  // namespace

std::string_view name_of(Grade grade) {
    constexpr std::array<std::string_view, 6> names{"singles", "rules", "locked-candidates",
                                                    "subsets", "fish",  "beyond"};
    return names.at(static_cast<std::size_t>(grade));
}

HintsResult hints(const Grid& puzzle, std::optional<std::size_t> most, const Variant& variant,
                  const Settings& settings) {
    const CheckedPuzzle checked(puzzle, variant);
    const Budget budget(settings.limits);
    HintsResult result;
    std::optional<hinting::Stepper> stepper;
    try {
        stepper.emplace(checked, budget).start(puzzle);
        result.end = take_steps(*stepper, most, result.steps);
    } catch (const Budget::Expired&) {
        result.end = HintsResult::End::stopped;
    }
    if (stepper) result.contradiction = stepper->contradiction().value_or("");
    if (stepper && !stepper->contradiction()) result.candidates = stepper->matrix().candidates();
    result.is_solvable = result.end == HintsResult::End::full;
    if (!result.is_solvable && result.end != HintsResult::End::stopped)
        look_for_mistake(checked, variant, budget, result);
    result.statistics = budget.statistics();
    return result;
}

RateResult rate(const Grid& puzzle, const Variant& variant, const Settings& settings) {
    const CheckedPuzzle checked(puzzle, variant);
    const Budget budget(settings.limits);
    RateResult result;
    try {
        hinting::Stepper stepper(checked, budget);
        const hinting::Technique* const hardest = stepper.run(puzzle);
        if (stepper.is_solved()) {
            result = {Status::solved, Grade::singles};
            if (hardest != nullptr) result = {Status::solved, hardest->grade, std::string(hardest->name)};
        } else if (!stepper.contradiction()) {
            const CountResult counted = count(checked, 2, budget.limit({}));
            budget.charge(counted.statistics);
            result.status = counted.status;
            if (counted.status == Status::solved && counted.count == 1) result.grade = Grade::beyond;
        }
    } catch (const Budget::Expired&) {
        result.status = Status::stopped;
    }
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx::sudoku
