#include "dlx/sudoku/hints.hpp"

#include <array>

#include "hints/steps.hpp"
#include "hints/wording.hpp"
#include "questions/solve.hpp"

namespace dlx::sudoku {
namespace {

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
