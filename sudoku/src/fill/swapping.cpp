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

/// Only a grid with so few empty cells comes upon a perfect filling above the critical temperature.
constexpr std::size_t few_cells = 1500;

/// About the temperature above which repeats multiply. The larger the grid, the more seldom two of them meet and
/// cancel.
double critical_temperature(const Grid& grid) { return 21.5 / std::sqrt(std::max(grid.side(), 25)); }

/// A grid that has few repeats when it is near the critical temperature does best to stay there. One whose givens force
/// many has to be cooled further before they settle.
void anneal(SwapSearch& search, double critical, std::size_t empty_cells, std::size_t enough, const Budget& budget) {
    const bool may_be_lucky = enough == 0 && empty_cells < few_cells;
    search.run(budget.part(may_be_lucky ? 0.25 : 0.05), {1.1 * critical, critical}, enough);
    const double few_repeats = 0.012 * empty_cells + 8;
    const double end = critical * std::clamp(0.8 * few_repeats / (search.fewest_repeats() + 1), 0.57, 0.8);
    search.run(budget.part(1), {1.16 * end, end}, enough);
}

/// The last repeats cancel only in the cold, and those that have stuck there come loose only in the warm.
void reheat(SwapSearch& search, double critical, std::size_t empty_cells, std::size_t enough, const Budget& budget) {
    constexpr double moves_per_cell = 2000;
    const double warmest = critical * (empty_cells < few_cells ? 1.05 : 0.92);
    while (search.fewest_repeats() > enough && !budget.is_spent()) {
        search.run(budget.part(moves_per_cell * (empty_cells + 1) / (moves_left(budget) + 1)),
                   {warmest, 0.78 * warmest}, enough);
    }
}

}  // namespace

Grid improve_by_swaps(const Grid& givens, const Grid& start, Schedule schedule, std::size_t enough,
                      const Budget& budget, Team& team, Random& random) {
    const std::size_t cells = givens.cells().size();
    const std::size_t empty_cells = givens.empty_count();
    const std::uint64_t seed = random.next();
    std::mutex mutex;
    std::size_t fewest = SIZE_MAX;
    Grid best;
    const unsigned threads = std::clamp<std::size_t>(most_cells / cells, 1, team.size);
    team.race(threads, budget, [&](unsigned thread, const Budget& own) {
        const double critical =
            critical_temperature(givens) * temperature_by_thread[thread % temperature_by_thread.size()];
        SwapSearch search(givens, start, seed + thread);
        if (thread == 0) search.report_to(team.faults);
        if (schedule == Schedule::anneal) {
            anneal(search, critical, empty_cells, enough, own);
        } else if (schedule == Schedule::reheat) {
            reheat(search, critical, empty_cells, enough, own);
        } else {
            search.run(own, {0.9 * critical, 0.4 * critical}, enough);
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
