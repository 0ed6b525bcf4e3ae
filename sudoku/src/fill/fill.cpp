#include "dlx/sudoku/fill.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <thread>
#include <utility>

#include "common/resources.hpp"
#include "common/threads.hpp"
#include "fill/by_stacks.hpp"
#include "fill/exact.hpp"
#include "fill/greedy.hpp"
#include "fill/house_counts.hpp"
#include "fill/omissions.hpp"
#include "fill/pencil_marks.hpp"
#include "fill/swap_search.hpp"
#include "fill/swapping.hpp"
#include "fill/windows.hpp"
#include "grid/checks.hpp"

namespace dlx::sudoku {
namespace filling {
namespace {

/// More would gain little, and each takes memory.
constexpr unsigned most_threads = 64;

/// Grids of up to this many cells are always solved to the end, which takes no time to speak of.
constexpr std::size_t tiny_cells = 16;

/// Annealing the whole grid beats filling by stacks if it has so many moves for each empty cell, and the grid is this
/// small, or a digit fits into a row of a box in this few columns.
constexpr int largest_annealed_side = 100;
constexpr double few_open_columns = 2.7;
constexpr double annealing_moves = 700;
constexpr double fewest_moves_to_retry = 50;
constexpr int most_quick_tries = 40;
/// The exact search has nothing to show until it has solved its first LP.
constexpr double moves_per_option_at_root = 80;
/// Where more of the cells are empty, and no givens clash, swaps seldom improve on what the stacks leave.
constexpr double dense_part = 0.45;

/// About the moves of a run of the default length, which is one attempt.
constexpr double usual_moves_per_cell = 25;
constexpr double usual_cells = 900 * 900;
constexpr double shorter_attempt = 0.2;
/// In repeats for each empty cell.
constexpr double nearly_perfect = 0.03;
constexpr int most_attempts = 10;
constexpr Seconds most_grace(0.4);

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
        attempt_ever_longer(budget, most_attempts);
        if (budget.limits().stop.stop_requested()) hurry(budget);
        return std::move(result_);
    }

private:
    /// Finds the first bound, and solves puzzles that leave little choice.
    void start(const Budget& budget) {
        const HouseCounts counts(givens_);
        floor_ = counts.repeats();
        result_.bound = floor_ + forced_repeats(givens_, counts, budget.part(0.03));
        if (budget.is_spent()) return;
        result_.bound = std::max(result_.bound, floor_ + omission_bound(givens_, counts));
        if (result_.bound == 0) adopt(seek_perfect(givens_, counts, budget, random_));
        // Beliefs that have settled leave only a few knots, which swaps soon undo.
        if (total() < nearly_perfect * empty_cells_) swap(Schedule::polish, budget.part(0.6));
    }

    /// An attempt plans for its budget, and has little to show until the end. So a long one comes after shorter ones.
    void attempt_ever_longer(const Budget& budget, int attempts) {
        const double usual_moves = usual_moves_per_cell * std::max<double>(givens_.cells().size(), usual_cells);
        const bool is_long = attempts > 1 && moves_left(budget) * shorter_attempt >= usual_moves;
        if (is_long) attempt_ever_longer(budget.part(shorter_attempt), attempts - 1);
        if (!is_long || is_open(budget)) attempt(budget);
    }

    void attempt(const Budget& budget) {
        const double empty_part = static_cast<double>(empty_cells_) / givens_.cells().size();
        const double open_columns = std::sqrt(givens_.side()) * empty_part * empty_part;
        const bool anneals = SwapSearch::fits(givens_.shape()) &&
                             moves_left(budget) >= annealing_moves * empty_cells_ &&
                             (givens_.side() <= largest_annealed_side || open_columns < few_open_columns);
        build(budget, anneals);
        if (givens_.cells().size() <= tiny_cells && !result_.optimal())
            adopt(seek_optimum(givens_, total(), std::nullopt, 1));
        if (anneals && exact_part(budget) > 0) {
            swap(Schedule::anneal, part_for_moves(budget, 0.1));
            if (is_open(budget)) adopt(seek_optimum(givens_, total(), budget.part(exact_part(budget)), team_.size));
        }
        swap(anneals ? Schedule::anneal : Schedule::polish, budget.part(anneals ? 0.99 : 0.9));
        // Windows seldom gain where swaps have run, so they get only the last moments.
        if (is_open(budget) && moves_left(budget) > givens_.cells().size() / 8.0) {
            resolve_windows(givens_, result_.grid, result_.bound, budget, random_);
            result_.penalty = penalty(result_.grid);
        }
    }

    /// After a stop, takes a moment to finish what was under way.
    void hurry(const Budget& stopped) {
        const Budget grace(Limits{.time = std::min(stopped.elapsed(), most_grace)});
        if (unfinished_) build_from(*unfinished_, grace);
        swap(Schedule::polish, grace);
    }

    /// The part of the budget for the exact search. A small grid may be solved outright. For a larger one it raises the
    /// bound, but only if no perfect grid exists.
    [[nodiscard]] double exact_part(const Budget& budget) const {
        const std::size_t options = empty_cells_ * givens_.side();
        if (options <= 1'500) return 0.6;
        const double part = result_.bound == 0 || options > 40'000 ? 0 : options <= 14'000 ? 0.8 : 0.15;
        return part * moves_left(budget) >= moves_per_option_at_root * options ? part : 0;
    }

    /// Makes the first full grid. Where it is only a start, or a lucky shot, it gets little of the budget. Where no
    /// swaps can follow, time to spare goes to further tries.
    void build(const Budget& budget, bool anneals) {
        if (result_.optimal()) return;
        if (anneals) {
            // Where givens clash, much rests on the omissions, which each try draws anew.
            const Budget tries = budget.part(0.3);
            for (int left = floor_ > 0 && exact_part(budget) == 0 ? most_quick_tries : 1; left > 0; --left) {
                build_from(givens_, part_for_moves(budget, 0.05));
                if (!is_open(tries)) break;
            }
            return;
        }
        const bool is_dense = empty_cells_ < dense_part * givens_.cells().size();
        const bool polishes = SwapSearch::fits(givens_.shape()) && (is_dense || floor_ > 0);
        const Budget tries = budget.part(polishes ? 0.85 : 0.98);
        do {
            build_from(givens_, tries);
        } while (is_open(tries) && moves_left(tries) > fewest_moves_to_retry * empty_cells_);
    }

    void build_from(Grid grid, const Budget& budget) {
        fill_by_stacks(grid, floor_ > 0, budget, team_, random_);
        if (budget.limits().stop.stop_requested()) unfinished_ = grid;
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
    std::size_t& floor_;              // The repeats among the givens.
    std::optional<Grid> unfinished_;  // What the stacks had filled when they were stopped.
    FillResult result_;               // Until there is a grid, any beats its penalty.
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
