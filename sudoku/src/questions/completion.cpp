#include "questions/completion.hpp"

#include "dlx/sudoku/fill.hpp"
#include "encoding/encode.hpp"
#include "encoding/house_digits.hpp"
#include "fill/swap_search.hpp"
#include "fill/swapping.hpp"

namespace dlx::sudoku {
namespace {

/// Turns are measured in nodes of the exact search. These give local search about two thirds of the time at 25×25.
constexpr std::uint64_t first_turn = 2000;
constexpr std::uint64_t moves_per_node = 40;
/// Setting up this many options takes about as long as a node.
constexpr std::uint64_t options_per_node = 8;
/// Beyond this many cells the exact search's nodes are dearer and seldom decide, so it gets far fewer.
constexpr std::uint64_t cells_for_full_turns = 625;
constexpr int largest_swapped_side = 100;
constexpr std::uint64_t short_count = 20'000;

SolveResult exact_turn(const std::optional<Encoding>& encoding, std::uint64_t nodes, const Settings& settings,
                       const Budget& budget) {
    if (!encoding) return {Status::stopped, {}, {}};
    const FirstResult found = first(encoding->problem(), budget.limit(settings, nodes));
    budget.charge(found.statistics);
    SolveResult result{found.status, {}, {}};
    if (found.status == Status::solved) result.solution = encoding->decode(found.solution);
    return result;
}

/// `nearest` is the last turn's grid. Where swaps are the best method, they go on from there.
SolveResult local_turn(const Grid& puzzle, std::optional<Grid>& nearest, std::uint64_t nodes, const Settings& settings,
                       const Budget& budget) {
    Limits limits = budget.limits(nodes);
    limits.work = limits.work.value_or(nodes) * moves_per_node;
    if (nearest && puzzle.side() <= largest_swapped_side && filling::SwapSearch::fits(puzzle.shape())) {
        const Budget turn(limits);
        filling::Team team{.size = thread_count(settings.threads)};
        Random random(settings.seed + nodes);
        nearest = improve_by_swaps(puzzle, *nearest, filling::Schedule::reheat, 0, turn, team, random);
        budget.charge((turn.work_done() + team.helpers_work) / moves_per_node + 1);
    } else {
        FillResult filled =
            fill(puzzle, {.threads = settings.threads, .seed = settings.seed + nodes, .limits = limits});
        budget.charge(filled.work / moves_per_node + 1);
        if (filled.bound > 0) return {Status::no_solution, {}, {}};
        nearest = std::move(filled.grid);
    }
    return penalty(*nearest).total() == 0 ? SolveResult{Status::solved, nearest, {}}
                                          : SolveResult{Status::stopped, {}, {}};
}

}  // namespace

SolveResult complete_exactly(const CheckedPuzzle& puzzle, const Settings& settings, const Budget& budget) {
    return exact_turn(encode(puzzle, settings, budget), unlimited_work, settings, budget);
}

SolveResult complete_by_turns(const CheckedPuzzle& puzzle, const Settings& settings, const Budget& budget) {
    const std::size_t options = HouseDigits(puzzle.grid(), puzzle.houses()).candidate_count(max_placements);
    const auto is_over = [&](const SolveResult& result) {
        return result.status != Status::stopped || budget.is_spent();
    };
    std::optional<Encoding> encoding;
    std::optional<Grid> nearest;
    const std::uint64_t cells = puzzle.grid().cells().size();
    for (std::uint64_t nodes = first_turn + cells;; nodes *= 2) {
        if (options <= std::min<std::uint64_t>(max_placements, nodes * options_per_node)) {
            if (!encoding) encoding = encode(puzzle, settings, budget);
            const std::uint64_t own =
                std::max(first_turn + cells, nodes * cells_for_full_turns / cells * cells_for_full_turns / cells);
            if (SolveResult result = exact_turn(encoding, own, settings, budget); is_over(result)) return result;
        }
        if (SolveResult result = local_turn(puzzle.grid(), nearest, nodes, settings, budget); is_over(result))
            return result;
    }
}

CountResult count_exactly(const CheckedPuzzle& puzzle, std::optional<std::uint64_t> most, const Settings& settings,
                          const Budget& budget, std::uint64_t nodes) {
    const std::optional<Encoding> encoding = encode(puzzle, settings, budget);
    if (!encoding) return {Status::stopped, 0, {}};
    const Settings inner = budget.limit(settings, nodes);
    std::uint64_t seen = 0;
    const auto tally = [&](std::span<const Option>) { return ++seen == most ? Next::stop : Next::more; };
    CountResult result = most ? for_each(encoding->problem(), tally, inner) : dlx::count(encoding->problem(), inner);
    budget.charge(result.statistics);
    return result;
}

CountResult count_near_first(const CheckedPuzzle& puzzle, std::uint64_t most, const Settings& settings,
                             const Budget& budget) {
    CountResult quick = count_exactly(puzzle, most, settings, budget, short_count);
    if (quick.status != Status::stopped || budget.is_spent()) return quick;
    const SolveResult found = complete_by_turns(puzzle, settings, budget);
    if (!found.solution) return {found.status, quick.count, {}};

    // However one band is solved again, its columns keep their digits, so the counts of the bands multiply.
    const std::size_t band_size = puzzle.shape().cell(puzzle.shape().box_height(), 0);
    Count product = 1;
    for (std::size_t start = 0; start < puzzle.grid().cells().size() && !budget.is_spent(); start += band_size) {
        Grid near = *found.solution;
        std::ranges::copy(puzzle.grid().cells().subspan(start, band_size), near.cells().subspan(start).begin());
        product *= std::max(count_exactly({puzzle, near}, most, settings, budget, short_count).count, Count(1));
        if (product >= most) return {Status::solved, most, {}};
    }
    CountResult whole = count_exactly(puzzle, most, settings, budget);
    if (whole.status == Status::stopped) whole.count = std::max({whole.count, product, quick.count});
    return whole;
}

}  // namespace dlx::sudoku
