#include "fill/swapping.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

#include "fill/swap_search.hpp"

namespace dlx::sudoku::filling {
namespace {

/// Each thread has tables of its own, so the cells of all threads together are bounded.
constexpr std::size_t most_cells = 4'000'000;

/// The best temperature is known only roughly, so the threads spread their bets.
constexpr std::array temperature_by_thread{1.0, 0.92, 1.08, 0.84};

/// Repeats multiply above about this temperature, over the root of the side. The larger the grid, the more seldom two
/// of them meet and cancel.
constexpr double critical_heat = 21.5;
constexpr int small_side = 25;

/// Only a grid with so few empty cells comes upon a perfect filling above the critical temperature, so it stays there
/// for longer.
constexpr std::size_t few_cells = 1500;
constexpr double lucky_melting_part = 0.25;
constexpr double melting_part = 0.05;

// These are multiples of the critical temperature.
constexpr Cooling melting{1.1, 1};
constexpr Cooling polishing{0.9, 0.4};
constexpr Cooling setting_with_few{0.93, 0.8};
constexpr Cooling small_reheating{1.05, 0.82};
constexpr Cooling large_reheating{0.92, 0.72};

Cooling scaled(Cooling cooling, double by) { return {by * cooling.start, by * cooling.end}; }

/// A grid that has few repeats when it is near the critical temperature does best to stay there. One whose givens force
/// many has to be cooled further before they settle.
void anneal(SwapSearch& search, double critical, std::size_t empty_cells, std::size_t enough, const Budget& budget) {
    constexpr double few_per_cell = 0.012;
    constexpr double few_anyway = 8;
    constexpr double deepest = 0.71;
    const bool may_be_lucky = enough == 0 && empty_cells < few_cells;
    search.run(budget.part(may_be_lucky ? lucky_melting_part : melting_part), scaled(melting, critical), enough);
    const double depth =
        std::clamp((few_per_cell * empty_cells + few_anyway) / (search.fewest_repeats() + 1), deepest, 1.0);
    search.run(budget.part(1), scaled(setting_with_few, depth * critical), enough);
}

/// The last repeats cancel only in the cold, and those that have stuck there come loose only in the warm.
void reheat(SwapSearch& search, double critical, std::size_t empty_cells, std::size_t enough, const Budget& budget) {
    constexpr double moves_per_cell = 2000;
    const Cooling cycle = scaled(empty_cells < few_cells ? small_reheating : large_reheating, critical);
    while (search.fewest_repeats() > enough && !budget.is_spent())
        search.run(budget.part(moves_per_cell * (empty_cells + 1) / (moves_left(budget) + 1)), cycle, enough);
}

}  // namespace

Grid improve_by_swaps(const Grid& givens, const Grid& start, Heating heating, std::size_t enough, const Budget& budget,
                      Team& team, Random& random) {
    const std::size_t cells = givens.cells().size();
    const std::size_t empty_cells = givens.empty_count();
    const std::uint64_t seed = random.next();
    std::mutex mutex;
    std::size_t fewest = SIZE_MAX;
    Grid best;
    const unsigned threads = std::clamp<std::size_t>(most_cells / cells, 1, team.size);
    team.race(threads, budget, [&](unsigned thread, const Budget& own) {
        const double critical = critical_heat / std::sqrt(std::max(givens.side(), small_side)) *
                                temperature_by_thread[thread % temperature_by_thread.size()];
        SwapSearch search(givens, start, seed + thread);
        if (thread == 0) search.report_to(team.faults);
        if (heating == Heating::anneal) {
            anneal(search, critical, empty_cells, enough, own);
        } else if (heating == Heating::reheat) {
            reheat(search, critical, empty_cells, enough, own);
        } else {
            search.run(own, scaled(polishing, critical), enough);
        }
        const std::scoped_lock lock(mutex);
        if (search.fewest_repeats() < fewest) {
            fewest = search.fewest_repeats();
            best = search.best();
        }
        return fewest <= enough;
    });
    return best;
}

}  // namespace dlx::sudoku::filling
