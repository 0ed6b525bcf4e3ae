#include "dlx/sudoku/fill.hpp"

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

#include "common/resources.hpp"
#include "common/threads.hpp"
#include "fill/by_stacks.hpp"
#include "fill/exact.hpp"
#include "fill/formula.hpp"
#include "fill/lacking.hpp"
#include "fill/omissions.hpp"
#include "fill/pencil_marks.hpp"
#include "fill/swap_search.hpp"
#include "fill/swapping.hpp"
#include "grid/checks.hpp"

namespace dlx::sudoku {
namespace filling {
namespace {

/// More would gain little, and each takes memory.
constexpr unsigned most_threads = 64;

/// Grids of up to this many cells are always solved to the end, which takes no time to speak of.
constexpr std::size_t tiny_cells = 16;

/// The parts of what is left of the budget that each step may take.
namespace share_of {
/// Polishing a nearly perfect grid mostly ends the run. If not, an attempt needs the rest.
constexpr double early_polish = 0.6;
/// Each attempt but the last, so that all the shorter ones together cost a ninth of it.
constexpr double shorter_attempt = 0.1;
/// Annealing melts its start, so that is worth little.
constexpr double quick_build = 0.05;
/// Without annealing the stacks do the real work, and leave only what polishing can use.
constexpr double build_before_polish = 0.7;
/// A short anneal gives the exact search a penalty to beat.
constexpr double anneal_before_exact = 0.1;
}  // namespace share_of

/// The exact search's share, by the options of the whole partial cover. It may solve a small one outright. Of a larger
/// one it can only raise the bound, which is no use where a perfect grid may exist.
struct ExactTier {
    std::size_t most_options;
    double share;
};
constexpr ExactTier solved_outright{.most_options = 1'500, .share = 0.6};
constexpr ExactTier bound_by_branching{.most_options = 14'000, .share = 0.8};
constexpr ExactTier bound_at_root{.most_options = 40'000, .share = 0.15};
/// The exact search has nothing to show until it has solved its first LP.
constexpr double moves_per_option_at_root = 80;

/// Annealing the whole grid beats filling by stacks if it has so many moves for each empty cell, and the grid is this
/// small.
constexpr double annealing_moves = 700;
constexpr int largest_annealed_side = 100;
/// Another build is worth starting with so many moves for each empty cell.
constexpr double fewest_moves_to_retry = 50;
/// Swaps improve on what the stacks leave if givens clash, or the grid is this small, or it has no more than this part
/// empty and so many moves for each empty cell and digit.
constexpr int largest_polished_side = 150;
constexpr double dense_part = 0.45;
constexpr double polishing_moves = 0.2;
/// In moves a cell. Setting up the swaps cannot be cut short, and must end in time on a slow or busy core too.
constexpr double least_polish = 5;
/// A grid with this part empty is sure to be filled in so many moves for each cell.
constexpr double nearly_empty = 0.9;
constexpr double leisurely_moves = 30;
/// In repeats for each empty cell. Beliefs that have settled leave only a few, which swaps soon undo.
constexpr double nearly_perfect = 0.03;

/// A run takes this time by default, up to so many cells.
constexpr Seconds usual_time(3);
constexpr double usual_cells = 900 * 900;
/// The shortest attempt worth making before a longer one, in moves for so many cells or more. Annealing has a fair
/// grid at any time, so it needs shorter attempts only in a very long run.
constexpr double shortest_build = 1.5;
constexpr double shortest_anneal = 25;
/// Even a budget without end is cut into no more attempts.
constexpr int most_attempts = 10;
/// How long someone who has asked for a stop is kept waiting.
constexpr Seconds most_grace(0.4);
/// A hasty pass over the stacks is worth waiting for, as filling greedily leaves tens of times its penalty.
constexpr Seconds least_time(0.25);
constexpr Seconds progress_interval(0.25);

/// The limits pace the search, but the whole of which this is a part lasts at least `least_time`.
Budget lenient_budget(Limits limits, Budget::Listener on_charge = {}) {
    if (!limits.time || *limits.time >= least_time) return Budget(limits, std::move(on_charge));
    const Seconds wanted = *std::exchange(limits.time, least_time);
    return Budget(limits, std::move(on_charge)).part(wanted / least_time, 1);
}

/// The repeats that are still to come: where every digit clashes with a given in some empty cell, or by counting.
std::size_t forced_repeats(const Grid& givens, const Lacking& lacking) {
    std::size_t forced = 0;
    for_each_cell(givens, [&](Digit digit, const CellHouses& houses) {
        if (digit == 0) forced += lacking.fewest_clashes(houses);
    });
    return std::max(forced, omission_bound(givens, lacking));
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
        const Lacking lacking(givens_);
        result_.bound = floor_ = lacking.repeats();
        if (!has_leisure(budget)) adopt({.grid = fit_formula(givens_, random_)});
        if (!result_.optimal()) adopt({.grid = fit_group_table(givens_)});
        if (is_open(budget)) adopt({.bound = floor_ + forced_repeats(givens_, lacking)});
        if (is_open(budget) && result_.bound == 0) complete(lacking, budget);
        const bool is_done = attempt_ever_longer(budget, most_attempts);
        // After an early stop, a moment more is worth a great deal.
        if (!is_done) attempt(lenient_budget({.time = std::min(budget.elapsed(), most_grace)}));
        return std::move(result_);
    }

private:
    /// An attempt plans for its budget, and has little to show until the end. So a long one comes after shorter ones.
    /// Returns whether any has come to its end without a stop.
    bool attempt_ever_longer(const Budget& budget, int attempts) {
        const double shortest = (suits_annealing(budget) ? shortest_anneal : shortest_build) *
                                std::max<double>(givens_.cells().size(), usual_cells);
        const bool is_long = attempts > 1 && moves_left(budget) * share_of::shorter_attempt >= shortest;
        const bool has_one = is_long && attempt_ever_longer(budget.part(share_of::shorter_attempt), attempts - 1);
        if (!is_long || is_open(budget)) attempt(budget);
        return has_one || !budget.limits().stop.stop_requested();
    }

    void attempt(const Budget& budget) {
        if (result_.optimal()) return;
        const bool anneals = suits_annealing(budget);
        anneals ? build(part_for_moves(budget, share_of::quick_build)) : build_thoroughly(budget);
        if (givens_.cells().size() <= tiny_cells && !result_.optimal())
            adopt(seek_optimum(givens_, total(), std::nullopt, 1));
        if (anneals && exact_share(budget) > 0) {
            swap(Heating::anneal, part_for_moves(budget, share_of::anneal_before_exact));
            if (is_open(budget)) adopt(seek_optimum(givens_, total(), budget.part(exact_share(budget)), team_.size));
        }
        if (anneals || can_polish(moves_left(budget))) swap(anneals ? Heating::anneal : Heating::polish, budget);
    }

    /// Solves puzzles that leave little choice.
    void complete(const Lacking& lacking, const Budget& budget) {
        Finding finding = seek_perfect(givens_, lacking, budget, random_);
        const bool has_grid = finding.grid.has_value();
        adopt(std::move(finding));
        if (has_grid && total() < nearly_perfect * empty_cells_)
            swap(Heating::polish, budget.part(share_of::early_polish));
    }

    /// Whoever fills a nearly empty grid may well want a random one, which a formula does not give.
    [[nodiscard]] bool has_leisure(const Budget& budget) const {
        return empty_cells_ > nearly_empty * givens_.cells().size() &&
               moves_left(budget) > leisurely_moves * empty_cells_;
    }

    [[nodiscard]] bool suits_annealing(const Budget& budget) const {
        return givens_.side() <= largest_annealed_side && SwapSearch::fits(givens_.shape()) &&
               moves_left(budget) >= annealing_moves * empty_cells_;
    }

    [[nodiscard]] bool can_polish(double moves) const { return moves >= least_polish * givens_.cells().size(); }

    [[nodiscard]] bool suits_polishing(const Budget& budget) const {
        if (!can_polish((1 - share_of::build_before_polish) * moves_left(budget))) return false;
        const bool is_dense = empty_cells_ < dense_part * givens_.cells().size() &&
                              moves_left(budget) >= polishing_moves * empty_cells_ * givens_.side();
        return SwapSearch::fits(givens_.shape()) && (floor_ > 0 || givens_.side() <= largest_polished_side || is_dense);
    }

    [[nodiscard]] double exact_share(const Budget& budget) const {
        const std::size_t options = empty_cells_ * givens_.side();
        if (options <= solved_outright.most_options) return solved_outright.share;
        if (result_.bound == 0 || options > bound_at_root.most_options) return 0;
        const double part = (options <= bound_by_branching.most_options ? bound_by_branching : bound_at_root).share;
        return part * moves_left(budget) >= moves_per_option_at_root * options ? part : 0;
    }

    /// Makes the grid by stacks. Time to spare goes to further tries.
    void build_thoroughly(const Budget& budget) {
        const Budget tries = budget.part(suits_polishing(budget) ? share_of::build_before_polish : 1);
        do {
            build(tries);
        } while (is_open(tries) && moves_left(tries) > fewest_moves_to_retry * empty_cells_);
    }

    void build(const Budget& budget) {
        Grid grid = givens_;
        fill_by_stacks(grid, floor_ > 0, budget, team_, random_);
        fill_greedily(grid);
        adopt({.grid = std::move(grid)});
    }

    void swap(Heating heating, const Budget& budget) {
        // Setting up the search is worth about a move a cell.
        const bool has_time = moves_left(budget) >= givens_.cells().size();
        if (result_.optimal() || !has_time || !SwapSearch::fits(givens_.shape())) return;
        const std::size_t enough = result_.bound - floor_;
        adopt({.grid = improve_by_swaps(givens_, result_.grid, heating, enough, budget, team_, random_)});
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

Penalty penalty(const Grid& grid) {
    check_relaxable(grid);
    return filling::Lacking(grid).penalty();
}

Seconds default_fill_time(Shape shape) {
    return filling::usual_time * std::max(1.0, shape.cell_count() / filling::usual_cells);
}

FillResult fill(const Grid& givens, const FillSettings& settings) {
    check_relaxable(givens);
    check_resources(settings.threads, settings.limits);
    Limits limits = settings.limits;
    if (!limits.time && !limits.work) limits.time = default_fill_time(givens.shape());
    if (!settings.eliminated.empty()) return filling::fill_within_marks(givens, settings, limits);
    filling::Team team{.size = std::min(thread_count(settings.threads), filling::most_threads)};

    Seconds due = filling::progress_interval;
    std::size_t floor = 0;
    const auto report = [&, caller = std::this_thread::get_id()](const Budget& budget) {
        if (!settings.on_progress || std::this_thread::get_id() != caller || budget.elapsed() < due) return;
        due = budget.elapsed() + filling::progress_interval;
        settings.on_progress({.fraction = budget.whole().used(), .penalty = floor + team.faults});
    };
    const Budget budget = filling::lenient_budget(limits, report);
    FillResult result = filling::Pipeline(givens, team, settings.seed, floor).run(budget);
    result.work = budget.work_done() + team.helpers_work;
    return result;
}

}  // namespace dlx::sudoku
