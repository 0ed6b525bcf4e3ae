// Solving and counting: by the 9×9 kernel where it applies and finishes soon, and otherwise by the general engine.

#include "dlx/sudoku/solve.hpp"

#include <algorithm>

#include "checks.hpp"
#include "classic/kernel.hpp"
#include "common/allowance.hpp"
#include "completion.hpp"

namespace dlx::sudoku {
namespace {

/// The kernel looks at no clock and no stop token, so each call must be short: a call on many puzzles gives each a few
/// guesses, and one that needs more gets a call of its own.
constexpr std::size_t batch_size = 256;
constexpr std::uint64_t guesses_in_batch = 1 << 11;
constexpr std::uint64_t guesses_alone = 1 << 16;

constexpr int smallest_side_by_turns = 25;

bool has_checkpoints(const Settings& settings) { return settings.checkpoints.save || settings.checkpoints.resume; }

/// Whether the settings leave the method to us, and refer to no option of the encoding.
bool is_unsteered(const Settings& settings) {
    const Hooks& hooks = settings.hooks;
    return settings.engine == Engine::automatic && settings.forced.empty() && settings.forbidden.empty() &&
           !hooks.prune && !hooks.branch && settings.shard.index == 1 && settings.shard.count == 1 &&
           !has_checkpoints(settings);
}

bool is_plain(const Variant& variant) { return !variant.diagonals && !variant.regions && variant.eliminated.empty(); }

/// The kernel's outcome for each puzzle. It is out of guesses for one that is not 9×9.
std::vector<classic::Outcome> try_kernel(std::span<const Grid> puzzles, std::uint64_t most,
                                         const Allowance& allowance) {
    const bool is_late = allowance.is_spent() && allowance.work_left() != 0;
    if (is_late || std::ranges::any_of(puzzles, [](const Grid& puzzle) { return puzzle.shape() != Shape(); })) {
        return {puzzles.size(), {.out_of_guesses = true}};
    }
    std::vector<classic::Digits> givens(puzzles.size());
    for (std::size_t at = 0; at < puzzles.size(); ++at) {
        check_digits(puzzles[at]);
        std::copy_n(puzzles[at].cells().begin(), classic::cell_count, givens[at].begin());
    }
    const classic::Budget alone{most, std::min(guesses_alone, allowance.work_left())};
    if (puzzles.size() == 1) return {classic::search(givens.front(), alone)};

    std::vector<classic::Outcome> outcomes(puzzles.size());
    classic::search(givens, outcomes, {most, std::min(guesses_in_batch, allowance.work_left())});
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
classic::Outcome try_kernel_alone(const Grid& puzzle, std::uint64_t most, const Variant& variant,
                                  Allowance& allowance) {
    if (!is_plain(variant) || !is_unsteered(allowance.settings())) return {.out_of_guesses = true};
    const classic::Outcome outcome = try_kernel({&puzzle, 1}, most, allowance).front();
    allowance.spend({.nodes = outcome.guesses});
    return outcome;
}

bool suits_local_search(const Grid& puzzle, const Variant& variant, const Settings& settings) {
    return puzzle.side() >= smallest_side_by_turns && is_plain(variant) && is_unsteered(settings);
}

SolveResult solve_generally(const Grid& puzzle, const Variant& variant, Allowance& allowance) {
    if (find_clash(puzzle, variant)) return {};
    if (suits_local_search(puzzle, variant, allowance.settings())) return complete_by_turns(puzzle, allowance);
    return complete_exactly(puzzle, variant, allowance);
}

CountResult count_generally(const Grid& puzzle, std::optional<std::uint64_t> most, const Variant& variant,
                            Allowance& allowance) {
    if (find_clash(puzzle, variant)) return {};
    if (most && suits_local_search(puzzle, variant, allowance.settings()))
        return count_near_first(puzzle, *most, allowance);
    return count_exactly(puzzle, most, variant, allowance);
}

void check_most(std::optional<std::uint64_t> most) {
    if (most == 0) throw Error("cannot count up to 0");
}

/// Answers with the kernel, a batch at a time, and calls `alone(puzzle, settings)` for whatever that leaves.
template <class Result, class Alone>
std::vector<Result> answer_each(std::span<const Grid> puzzles, std::uint64_t most, const Variant& variant,
                                const Settings& settings, Result (*convert)(const classic::Outcome&), Alone alone) {
    if (has_checkpoints(settings)) throw Error("a checkpoint is for one puzzle");
    const Allowance allowance(settings);
    const bool may_batch = puzzles.size() > 1 && is_plain(variant) && is_unsteered(settings);
    std::vector<Result> results;
    results.reserve(puzzles.size());
    while (results.size() < puzzles.size()) {
        const auto batch = puzzles.subspan(results.size(), std::min(batch_size, puzzles.size() - results.size()));
        const Seconds start = allowance.elapsed();
        const auto outcomes = may_batch ? try_kernel(batch, most, allowance) : std::vector<classic::Outcome>();
        const Seconds share = (allowance.elapsed() - start) / batch.size();
        for (std::size_t at = 0; at < batch.size(); ++at) {
            if (may_batch && !outcomes[at].out_of_guesses) {
                results.emplace_back(convert(outcomes[at])).statistics.elapsed = share;
            } else {
                results.push_back(alone(batch[at], allowance.next()));
            }
        }
    }
    return results;
}

}  // namespace

SolveResult solve(const Grid& puzzle, const Variant& variant, const Settings& settings) {
    Allowance allowance(settings);
    const classic::Outcome outcome = try_kernel_alone(puzzle, 1, variant, allowance);
    SolveResult result =
        outcome.out_of_guesses ? solve_generally(puzzle, variant, allowance) : solved_by_kernel(outcome);
    result.statistics = allowance.spent();
    return result;
}

CountResult count(const Grid& puzzle, std::optional<std::uint64_t> most, const Variant& variant,
                  const Settings& settings) {
    check_most(most);
    if (most && has_checkpoints(settings)) throw Error("a count up to a number takes no checkpoints");
    Allowance allowance(settings);
    const classic::Outcome outcome = try_kernel_alone(puzzle, most.value_or(classic::unlimited), variant, allowance);
    CountResult result =
        outcome.out_of_guesses ? count_generally(puzzle, most, variant, allowance) : counted_by_kernel(outcome);
    if (result.status == Status::stopped) result.count = std::max(result.count, Count(outcome.solutions));
    result.statistics = allowance.spent();
    return result;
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
