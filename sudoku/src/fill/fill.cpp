#include "dlx/sudoku/fill.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "checks.hpp"
#include "common/resources.hpp"
#include "common/threads.hpp"
#include "fill/by_stacks.hpp"
#include "fill/exact.hpp"
#include "fill/greedy.hpp"
#include "fill/house_counts.hpp"
#include "fill/pencil_marks.hpp"
#include "fill/swap_search.hpp"
#include "fill/swapping.hpp"
#include "fill/windows.hpp"

namespace dlx::sudoku {
namespace filling {
namespace {

/// More would gain little, and each takes memory.
constexpr unsigned most_threads = 64;

/// Grids of up to this many cells are always solved to the end, which takes no time to speak of.
constexpr std::size_t tiny_cells = 16;

/// Up to this side, and with this many moves for each empty cell, annealing the whole grid beats filling by stacks.
constexpr int largest_annealed_side = 150;
constexpr double annealing_moves = 700;
constexpr double fewest_moves_to_retry = 50;

/// The repeats that are still to come, because every digit clashes with a given in some empty cell.
std::size_t forced_repeats(const Grid& givens, const HouseCounts& counts, const Budget& budget) {
    std::size_t forced = 0;
    for (int row = 0; row < givens.side() && !budget.is_spent(); ++row) {
        for (int column = 0; column < givens.side(); ++column) {
            if (givens.at(row, column) != 0) continue;
            const auto houses = counts.houses(row, column);
            int fewest = 3;
            for (int digit = 1; digit <= givens.side() && fewest > 0; ++digit) {
                fewest = std::min(fewest, counts.clashes(houses, digit));
            }
            forced += fewest;
        }
    }
    return forced;
}

/// Runs the methods that suit a grid in turn, and keeps the best grid and the best bound.
class Pipeline {
public:
    Pipeline(const Grid& givens, Team& team, std::uint64_t seed, std::size_t& floor)
        : givens_(givens),
          empty_cells_(givens.empty_count()),
          team_(team),
          random_(seed),
          floor_(floor),
          result_{.grid = {}, .penalty = {.rows = SIZE_MAX}} {}

    FillResult run(const Budget& budget) && {
        start(budget);
        const bool anneals = SwapSearch::fits(givens_.shape()) &&
                             moves_left(budget) >= annealing_moves * empty_cells_ &&
                             givens_.side() <= largest_annealed_side;
        build(budget, anneals);
        const bool is_tiny = givens_.cells().size() <= tiny_cells;
        if (is_tiny && !result_.optimal()) adopt(seek_optimum(givens_, total(), std::nullopt));
        if (anneals && is_small(givens_)) {
            swap(Schedule::anneal, part_for_moves(budget, 0.1));
            if (is_open(budget)) adopt(seek_optimum(givens_, total(), budget.part(0.6)));
        }
        swap(anneals ? Schedule::anneal : Schedule::polish, budget.part(anneals ? 0.99 : 0.9));
        // Windows seldom gain where swaps have run, so they get only the last moments.
        if (is_open(budget) && moves_left(budget) > givens_.cells().size() / 8.0) {
            resolve_windows(givens_, result_.grid, result_.bound, budget, random_);
            result_.penalty = penalty(result_.grid);
        }
        return std::move(result_);
    }

private:
    /// Finds the first bound, and solves puzzles that backtracking finds easy.
    void start(const Budget& budget) {
        const HouseCounts counts(givens_);
        floor_ = counts.repeats();
        result_.bound = floor_ + forced_repeats(givens_, counts, budget.part(0.03));
        if (result_.bound > 0 || budget.is_spent()) return;
        adopt(seek_perfect(givens_, counts, budget, random_));
    }

    /// Makes the first full grid. Where it is only a start, or a lucky shot, it gets little of the budget. Where no
    /// swaps can follow, time to spare goes to further tries.
    void build(const Budget& budget, bool anneals) {
        if (result_.optimal()) return;
        if (SwapSearch::fits(givens_.shape()))
            return build_once(anneals ? part_for_moves(budget, 0.05) : budget.part(0.92));
        const Budget tries = budget.part(0.97);
        do {
            build_once(part_for_moves(tries, 1));
        } while (is_open(tries) && moves_left(tries) > fewest_moves_to_retry * empty_cells_);
    }

    void build_once(const Budget& budget) {
        Grid grid = givens_;
        fill_by_stacks(grid, budget, team_, random_);
        fill_greedily(grid, random_);
        adopt({.grid = std::move(grid)});
    }

    void swap(Schedule schedule, const Budget& budget) {
        // Setting up the search is worth about a move a cell.
        const bool has_time = moves_left(budget) >= givens_.cells().size();
        if (result_.optimal() || !has_time || !SwapSearch::fits(givens_.shape())) return;
        const std::size_t enough = result_.bound - floor_;
        adopt({.grid = improve_by_swaps(givens_, result_.grid, schedule, enough, budget, team_, random_)});
    }

    /// At most `part` of the budget, and no more than a first try at a small grid can use.
    [[nodiscard]] Budget part_for_moves(const Budget& budget, double part) const {
        return budget.part(std::min(part, annealing_moves * (empty_cells_ + 1) / (moves_left(budget) + 1)));
    }

    void adopt(Finding finding) {
        result_.bound = std::max(result_.bound, finding.bound);
        if (!finding.grid) return;
        if (const Penalty found = penalty(*finding.grid); found.total() < total()) {
            result_.grid = std::move(*finding.grid);
            result_.penalty = found;
        }
    }

    [[nodiscard]] std::size_t total() const { return result_.penalty.total(); }
    [[nodiscard]] bool is_open(const Budget& budget) const { return !result_.optimal() && !budget.is_spent(); }

    const Grid& givens_;
    std::size_t empty_cells_;
    Team& team_;
    Random random_;
    std::size_t& floor_;  // The repeats among the givens.
    FillResult result_;   // Until there is a grid, any beats its penalty.
};

}  // namespace
}  // namespace filling

Seconds default_fill_time(Shape shape) { return Seconds(3) * std::max(1.0, shape.cell_count() / (900.0 * 900.0)); }

FillResult fill(const Grid& givens, const FillSettings& settings) {
    check_digits(givens);
    check_resources(settings.threads, settings.limits);
    Limits limits = settings.limits;
    if (!limits.time && !limits.work) limits.time = default_fill_time(givens.shape());
    if (!settings.eliminated.empty()) return filling::fill_within_marks(givens, settings, limits);
    filling::Team team{.size = std::min(thread_count(settings.threads), filling::most_threads)};

    constexpr Seconds interval(0.25);
    Seconds due = interval;
    std::size_t floor = 0;
    const auto report = [&, caller = std::this_thread::get_id()](const Budget& budget) {
        if (!settings.on_progress || std::this_thread::get_id() != caller || budget.elapsed() < due) return;
        due = budget.elapsed() + interval;
        settings.on_progress({.fraction = budget.whole().used(), .penalty = floor + team.faults});
    };
    const Budget budget(limits, report);
    FillResult result = filling::Pipeline(givens, team, settings.seed, floor).run(budget);
    result.work = budget.work_done() + team.helpers_work;
    return result;
}

}  // namespace dlx::sudoku
