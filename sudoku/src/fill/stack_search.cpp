#include "fill/stack_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/local_search/ejection_search.hpp"
#include "fill/stack_packing.hpp"
#include "fill/team.hpp"
#include "fill/temperature.hpp"

namespace dlx::sudoku::filling {
namespace {

using Ejections = detail::EjectionSearch<StackPacking>;

constexpr int ejections_per_reading = 256;
constexpr double descent_temperature = 1;
/// The temperature at which annealing starts, times the root of the width: the holes of a wide stack meet more seldom.
constexpr double choosing_temperature = 4.5;
constexpr double conceding_temperature = 0.6;
/// The rest of the budget is for conceding.
constexpr double searching_part = 0.85;
constexpr double insisting_part = 0.3;
constexpr double most_insisting_rounds = 200;
/// As a preference per weight.
constexpr int most_insistent = 5;
constexpr int least_insistent = 25;
constexpr int fewest_conceding_rounds = 8;
constexpr int most_conceding_rounds = 200;

void take_steps(Ejections& search, std::size_t steps, double temperature, const Budget& budget) {
    std::size_t made = 0;
    for (; made < steps && !search.packing().is_finished(); ++made) search.step(temperature, detail::Pick::any);
    budget.charge(made);
}

/// Searches until it is finished, the budget is spent, or `patience` steps have not lowered the holes.
void eject(Ejections& search, const Budget& budget, Cooling cooling, std::uint64_t patience = UINT64_MAX) {
    const StackPacking& packing = search.packing();
    std::size_t fewest = packing.lacking().size();
    for (std::uint64_t waited = 0; waited < patience && !packing.is_finished();) {
        const double used = budget.used();
        if (used >= 1) return;
        take_steps(search, ejections_per_reading, cooling.at(used), budget);
        waited = packing.lacking().size() < fewest ? 0 : waited + ejections_per_reading;
        fewest = std::min(fewest, packing.lacking().size());
    }
}

/// Takes the rows that later stacks least want, even at a loss, and then minds them less and less. That leaves more
/// holes to close, so it is for a stack with time to spare.
void insist(Ejections& search, int rounds, std::size_t cells, const Budget& budget) {
    for (int round = 0; round < rounds && !budget.is_spent(); ++round) {
        search.packing().set_preference_per_weight(most_insistent +
                                                   (least_insistent - most_insistent) * round / rounds);
        take_steps(search, cells, descent_temperature, budget);
    }
    search.packing().set_preference_per_weight(StackPacking::mild);
}

/// Keeps the holes moving for a moment, so that each passes a place where it costs only one repeat.
void concede_holes(Ejections& search, const Budget& budget) {
    StackPacking& packing = search.packing();
    for (int round = 0; round < most_conceding_rounds && !packing.is_finished(); ++round) {
        packing.concede();
        if (round < fewest_conceding_rounds ? budget.whole().is_spent() : budget.is_spent()) return;
        take_steps(search, 2 * packing.lacking().size(), conceding_temperature, budget);
    }
}

}  // namespace

StackFilling search_stack(const Stack& stack, const Candidates& candidates, std::uint64_t seed, const Budget& budget,
                          double annealing_part) {
    Ejections search(StackPacking(stack, candidates), StackPacking::kinds * stack.slot_count(), StackPacking::kinds,
                     seed);
    const StackPacking& packing = search.packing();
    const std::size_t cells = stack.empty_cells();
    Random random(~seed);
    const Budget searching = budget.part(searching_part);
    const int rounds = std::min(most_insisting_rounds, insisting_part * moves_left(budget) / (cells + 1) - 2);
    if (rounds > 0) search.packing().set_preference_per_weight(most_insistent);
    search.packing().sweep(random);
    budget.charge(cells);
    insist(search, rounds, cells, searching);
    // The first steps gain so much that they are made even if a busy machine has taken the stack's time.
    take_steps(search, cells / 2, descent_temperature, budget);
    eject(search, searching, {descent_temperature, descent_temperature}, cells / 2);

    const Budget annealing = searching.part(annealing_part / std::max(annealing_part, 1 - searching.used()));
    const double temperature = choosing_temperature / std::sqrt(std::max(stack.width, 8));
    eject(search, annealing.part(0.97), {temperature, 0.7 * temperature});
    eject(search, annealing, {0.4 * temperature, 0.1 * temperature});
    const bool is_finished = packing.is_finished();
    concede_holes(search, budget);
    std::vector<StackPlacement> placements = packing.placements();
    const std::size_t faults = 2 * (cells - placements.size()) + packing.conceded();
    return {std::move(placements), faults, is_finished};
}

}  // namespace dlx::sudoku::filling
