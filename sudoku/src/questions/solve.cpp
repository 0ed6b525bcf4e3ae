// Solving and counting: by the 9×9 kernel where it applies and finishes soon, and otherwise by the general engine.

#include "questions/solve.hpp"

#include <algorithm>

#include "common/budget.hpp"
#include "dlx/sudoku/model.hpp"
#include "encoding/encode.hpp"
#include "grid/checks.hpp"
#include "kernels/classic/kernel.hpp"
#include "questions/completion.hpp"

namespace dlx::sudoku {
namespace {

/// The kernel looks at no clock and no stop token, so each call must be short: a call on many puzzles gives each a few
/// guesses, and one that needs more gets a call of its own.
constexpr std::size_t batch_size = 256;
constexpr std::uint64_t guesses_in_batch = 1 << 11;
constexpr std::uint64_t guesses_alone = 1 << 16;

constexpr int smallest_filled_side = 25;

bool has_checkpoints(const Settings& settings) { return settings.checkpoints.save || settings.checkpoints.resume; }

/// Whether the settings leave the method to us, and refer to no option of the encoding.
bool is_unsteered(const Settings& settings) {
    const Hooks& hooks = settings.hooks;
    return settings.engine == Engine::automatic && settings.forced.empty() && settings.forbidden.empty() &&
           !hooks.prune && !hooks.branch && settings.shard.index == 1 && settings.shard.count == 1 &&
           !has_checkpoints(settings);
}

/// The kernel's outcome for each puzzle. It is out of guesses for one that is not 9×9.
std::vector<classic::Outcome> try_kernel(std::span<const Grid> puzzles, std::uint64_t most, const Budget& budget) {
    if (budget.expired() ||
        std::ranges::any_of(puzzles, [](const Grid& puzzle) { return puzzle.shape() != Shape(); })) {
        return {puzzles.size(), {.out_of_guesses = true}};
    }
    std::vector<classic::Digits> givens(puzzles.size());
    for (std::size_t at = 0; at < puzzles.size(); ++at) {
        std::copy_n(puzzles[at].cells().begin(), classic::cell_count, givens[at].begin());
    }
    const classic::Cutoff alone{most, std::min(guesses_alone, budget.work_left())};
    if (puzzles.size() == 1) return {classic::search(givens.front(), alone)};

    std::vector<classic::Outcome> outcomes(puzzles.size());
    classic::search(givens, outcomes, {most, std::min(guesses_in_batch, budget.work_left())});
    return outcomes;
}

Status status_of(const classic::Outcome& outcome) {
    return outcome.solutions != 0 ? Status::solved : Status::no_solution;
}

SolveResult solved_by_kernel(const classic::Outcome& outcome) {
    SolveResult result{status_of(outcome), {}, {.nodes = outcome.guesses}};
    if (outcome.solutions != 0) std::ranges::copy(outcome.first, result.solution.emplace().cells().begin());
    return result;
}

CountResult counted_by_kernel(const classic::Outcome& outcome) {
    return {status_of(outcome), outcome.solutions, {.nodes = outcome.guesses}};
}

/// Runs the kernel on one puzzle if it may, and charges for that.
classic::Outcome try_kernel_alone(const CheckedPuzzle& puzzle, std::uint64_t most, const Settings& settings,
                                  const Budget& budget) {
    if (!puzzle.is_plain() || !is_unsteered(settings)) return {.out_of_guesses = true};
    const classic::Outcome outcome = try_kernel({&puzzle.grid(), 1}, most, budget).front();
    budget.charge(outcome.guesses);
    return outcome;
}

bool suits_local_search(const CheckedPuzzle& puzzle, const Settings& settings) {
    return puzzle.shape().side() >= smallest_filled_side && puzzle.is_plain() && is_unsteered(settings);
}

SolveResult solve_generally(const CheckedPuzzle& puzzle, const Settings& settings, const Budget& budget) {
    if (find_clash(puzzle)) return {};
    if (suits_model(puzzle, settings)) {
        const std::optional<Model> model = model_of(puzzle, budget);
        if (!model) return {Status::stopped, {}, {}};
        const AssignmentResult found = first(*model, budget.limit(settings));
        budget.charge(found.statistics);
        return {found.status,
                found.status == Status::solved ? std::optional(grid_of(puzzle.shape(), found.solution)) : std::nullopt,
                {}};
    }
    if (suits_local_search(puzzle, settings)) return complete_with_filling(puzzle, settings, budget);
    return complete_exactly(puzzle, settings, budget);
}

CountResult count_generally(const CheckedPuzzle& puzzle, std::optional<std::uint64_t> most, const Settings& settings,
                            const Budget& budget) {
    if (find_clash(puzzle)) return {};
    if (suits_model(puzzle, settings)) {
        if (most)
            return list(
                puzzle, [](const Grid&) {}, most, settings, budget);
        const std::optional<Model> model = model_of(puzzle, budget);
        CountResult result = model ? dlx::count(*model, budget.limit(settings)) : CountResult{Status::stopped, 0, {}};
        budget.charge(result.statistics);
        return result;
    }
    if (most && suits_local_search(puzzle, settings)) return count_near_first(puzzle, *most, settings, budget);
    return count_exactly(puzzle, most, settings, budget);
}

void check_most(std::optional<std::uint64_t> most) {
    if (most == 0) throw Error("cannot count up to 0");
}

/// Answers with the kernel, a batch at a time, and calls `alone(puzzle, settings)` for whatever that leaves.
template <class Result, class Alone>
std::vector<Result> answer_each(std::span<const Grid> puzzles, std::uint64_t most, const Variant& variant,
                                const Settings& settings, Result (*convert)(const classic::Outcome&), Alone alone) {
    if (has_checkpoints(settings)) throw Error("a checkpoint is for one puzzle");
    const Budget budget(settings);
    const bool may_batch =
        puzzles.size() > 1 && Rulebook(puzzles.front().shape(), variant).is_plain() && is_unsteered(settings);
    std::vector<Result> results;
    results.reserve(puzzles.size());
    while (results.size() < puzzles.size()) {
        const auto batch = puzzles.subspan(results.size(), std::min(batch_size, puzzles.size() - results.size()));
        if (may_batch) std::ranges::for_each(batch, check_digits);
        const Seconds start = budget.elapsed();
        const auto outcomes = may_batch ? try_kernel(batch, most, budget) : std::vector<classic::Outcome>();
        const Seconds share = (budget.elapsed() - start) / batch.size();
        for (std::size_t at = 0; at < batch.size(); ++at) {
            if (may_batch && !outcomes[at].out_of_guesses) {
                results.emplace_back(convert(outcomes[at])).statistics.elapsed = share;
            } else {
                results.push_back(alone(batch[at], budget.limit(settings)));
            }
        }
    }
    return results;
}

}  // namespace

SolveResult solve(const Grid& puzzle, const Variant& variant, const Settings& settings) {
    return solve(CheckedPuzzle(puzzle, variant), settings);
}

SolveResult solve(const CheckedPuzzle& puzzle, const Settings& settings) {
    const Budget budget(settings);
    const classic::Outcome outcome = try_kernel_alone(puzzle, 1, settings, budget);
    SolveResult result = outcome.out_of_guesses ? solve_generally(puzzle, settings, budget) : solved_by_kernel(outcome);
    result.statistics = budget.statistics();
    return result;
}

CountResult count(const Grid& puzzle, std::optional<std::uint64_t> most, const Variant& variant,
                  const Settings& settings) {
    check_most(most);
    if (most && has_checkpoints(settings)) throw Error("a count up to a number takes no checkpoints");
    return count(CheckedPuzzle(puzzle, variant), most, settings);
}

CountResult count(const CheckedPuzzle& puzzle, std::optional<std::uint64_t> most, const Settings& settings) {
    const Budget budget(settings);
    const classic::Outcome outcome = try_kernel_alone(puzzle, most.value_or(classic::unlimited), settings, budget);
    CountResult result =
        outcome.out_of_guesses ? count_generally(puzzle, most, settings, budget) : counted_by_kernel(outcome);
    if (result.status == Status::stopped) result.count = std::max(result.count, Count(outcome.solutions));
    result.statistics = budget.statistics();
    return result;
}

CountResult list(const CheckedPuzzle& puzzle, const std::function<void(const Grid&)>& visit,
                 std::optional<std::uint64_t> most, const Settings& settings, const Budget& budget) {
    std::uint64_t seen = 0;
    const auto hand_over = [&](const Grid& grid) { return visit(grid), ++seen == most ? Next::stop : Next::more; };
    CountResult result{Status::stopped, 0, {}};
    if (suits_model(puzzle, settings)) {
        const auto decode = [&](std::span<const Value> values) { return hand_over(grid_of(puzzle.shape(), values)); };
        if (const auto model = model_of(puzzle, budget)) result = dlx::for_each(*model, decode, budget.limit(settings));
    } else if (const std::optional<Encoding> encoding = encode(puzzle, settings, budget)) {
        const auto decode = [&](std::span<const Option> solution) { return hand_over(encoding->decode(solution)); };
        result = dlx::for_each(encoding->problem(), decode, budget.limit(settings));
    }
    budget.charge(result.statistics);
    return {result.status, seen, budget.statistics()};
}

CountResult for_each(const Grid& givens, const std::function<void(const Grid&)>& visit,
                     std::optional<std::uint64_t> most, const Variant& variant, const Settings& settings) {
    if (most == 0) throw Error("cannot list up to 0");
    if (!visit) throw Error("the visitor is empty");
    if (has_checkpoints(settings)) throw Error("this question takes no checkpoints");
    const Budget budget(settings);
    const CheckedPuzzle puzzle(givens, variant);
    return find_clash(puzzle) ? CountResult() : list(puzzle, visit, most, settings, budget);
}

std::vector<SolveResult> solve_each(std::span<const Grid> puzzles, const Variant& variant, const Settings& settings) {
    return answer_each(puzzles, 1, variant, settings, solved_by_kernel,
                       [&](const Grid& puzzle, const Settings& left) { return solve(puzzle, variant, left); });
}

std::vector<CountResult> count_each(std::span<const Grid> puzzles, std::optional<std::uint64_t> most,
                                    const Variant& variant, const Settings& settings) {
    check_most(most);
    return answer_each(puzzles, most.value_or(classic::unlimited), variant, settings, counted_by_kernel,
                       [&](const Grid& puzzle, const Settings& left) { return count(puzzle, most, variant, left); });
}

}  // namespace dlx::sudoku
