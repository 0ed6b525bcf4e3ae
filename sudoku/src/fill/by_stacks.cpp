#include "fill/by_stacks.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <span>
#include <vector>

#include "fill/kempe_search.hpp"
#include "fill/marginals.hpp"
#include "fill/omissions.hpp"
#include "fill/row_choice.hpp"
#include "fill/row_plan.hpp"
#include "fill/stack.hpp"
#include "fill/stack_search.hpp"

namespace dlx::sudoku::filling {
namespace {

/// The part of the budget that refining the marginals may take.
constexpr double marginals_part = 0.33;
/// Stacks with this many open columns are solved whatever rows they are left, so they need no marginals.
constexpr double plenty_of_columns = 13;
/// With fewer moves a cell than this, all are needed for filling.
constexpr double moves_for_marginals = 8;
/// Stacks are filled side by side only while each is left this many placements for a digit.
constexpr double placements_for_each = 24;
/// The planned stacks are kept as much time as this many others get.
constexpr double rounds_for_plan = 8;
/// The temperature at which the Kempe search starts, times the square of the width.
constexpr double planned_temperature = 2.7;

/// How much is spent on leaving the planned stacks good rows, which repays all the time that there is to spare.
struct Care {
    explicit Care(double moves_per_cell) : level(std::clamp(moves_per_cell / 25, 1.0, 10.0)) {}

    [[nodiscard]] int sharpness() const { return 7.5 + 0.9 * level; }
    /// Of refining the marginals, before each stack but the first, which gets twice as many.
    [[nodiscard]] int rounds() const { return 3.5 + 1.7 * level; }
    [[nodiscard]] int planning_sweeps() const { return 60 * level; }

    double level;
};

Grid transposed(const Grid& grid) {
    Grid turned(Shape(grid.shape().box_width(), grid.shape().box_height()));
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < grid.side(); ++column) turned.at(column, row) = grid.at(row, column);
    }
    return turned;
}

std::vector<Stack> stacks_of(const Grid& grid, const Omissions& omissions) {
    const int count = grid.shape().box_height();
    std::vector<Stack> stacks;
    stacks.reserve(count);
    for (int index = 0; index < count; ++index) stacks.emplace_back(grid, index);
    for (const auto [box, digit] : omissions.boxes) {
        Stack& stack = stacks[box % count];
        stack.box_lacks[stack.slot(digit, box / count)] = 0;
    }
    return stacks;
}

/// For each of a few stacks, the best filling that any thread has handed in.
class BestFillings {
public:
    explicit BestFillings(int stacks) : fillings_(stacks) {}

    /// Returns whether all are finished.
    bool offer(int stack, StackFilling filling) {
        const std::scoped_lock lock(mutex_);
        if (filling.faults < fillings_[stack].faults) fillings_[stack] = std::move(filling);
        return std::ranges::all_of(fillings_, &StackFilling::is_finished);
    }

    /// Only once the threads have ended.
    [[nodiscard]] const StackFilling& of(int stack) const { return fillings_[stack]; }

private:
    std::mutex mutex_;
    std::vector<StackFilling> fillings_;
};

class StackFiller {
public:
    StackFiller(Grid& grid, const Omissions& omissions, const Budget& budget, Team& team, Random& random)
        : grid_(grid),
          budget_(budget),
          team_(team),
          random_(random),
          stacks_(stacks_of(grid, omissions)),
          count_(stacks_.size()),
          planned_(std::min(count_, planned_stacks)),
          open_columns_(stacks_.back().open_columns()),
          care_(moves_left(budget) / grid.cells().size()),
          marginals_(grid, stacks_, care_.sharpness()) {
        for (const auto [row, digit] : omissions.rows) marginals_.take(row, digit);
    }

    void run() {
        const bool is_tight = open_columns_ < plenty_of_columns;
        const bool has_time = moves_left(budget_) >= moves_for_marginals * grid_.cells().size();
        for (int next = 0; !budget_.is_spent(); next += at_once(next)) {
            if (is_tight && has_time) refine_marginals(next);
            if (next == count_ - planned_) return fill_by_plan(next);
            fill_with_choice(next);
        }
    }

private:
    /// Works only within its part, and not at all when the stacks are behind time.
    void refine_marginals(int next) {
        const double progress = (next + 5.0) / (count_ + 1);
        for (int round = 0; round < (next == 0 ? 2 : 1) * care_.rounds(); ++round) {
            const double before = budget_.used();
            if (refining_ >= marginals_part * progress || before >= 0.7 * progress) return;
            marginals_.refine(next, budget_, team_);
            refining_ += budget_.used() - before;
        }
    }

    /// While many stacks are to come, there are rows enough for each thread to fill one of its own.
    [[nodiscard]] int at_once(int next) const {
        const double open_rows = (count_ - next) * std::sqrt(open_columns_ / stacks_[0].width);
        const int by_placements = open_rows * open_columns_ / placements_for_each;
        return std::clamp<int>(std::min((count_ - next) / 6, by_placements), 1, team_.size);
    }

    /// Threads beyond the number of stacks try the same again.
    void fill_with_choice(int next) {
        const std::span together = std::span(stacks_).subspan(next, at_once(next));
        int rounds = 0;
        for (int later = next; later < count_ - planned_; later += at_once(later)) ++rounds;
        // The nearer the end, the harder the stack, and the more it may take if it must.
        const double descent = 1 / (rounds + rounds_for_plan);
        const double annealing = 2.2 / ((rounds + 1) * (planned_ + std::log(rounds + 1)));
        const Budget share = budget_.part(descent + annealing);
        const std::uint64_t seed = random_.next();
        BestFillings best(together.size());
        team_.race(team_.size, share, [&](unsigned thread, const Budget& own) {
            const int which = thread % together.size();
            Random random(seed + thread);
            const Candidates candidates = choose_rows(together[which], next + which, together, marginals_, random);
            return best.offer(which, search_stack(together[which], candidates, random.next(), own,
                                                  annealing / (descent + annealing)));
        });
        // The holes of a stack that was cut short could never be closed.
        if (budget_.limits().stop.stop_requested()) return;
        for (int which = 0; which < std::ssize(together); ++which) place(next + which, best.of(which));
    }

    /// The planned stacks are independent, so the threads share them out. Any beyond their number try the same again.
    void fill_by_plan(int first) {
        const std::span stacks = std::span(stacks_).last(planned_);
        const std::vector<RowPlan> plans =
            plan_rows(stacks, marginals_, care_.planning_sweeps(), budget_.part(0.35), team_, random_);
        const std::uint64_t seed = random_.next();
        BestFillings best(planned_);
        team_.race(team_.size, budget_, [&](int thread, const Budget& own) {
            const int step = std::min<int>(team_.size, planned_);
            std::vector<KempeSearch> searches;
            for (int stack = thread % step; stack < planned_; stack += step)
                searches.emplace_back(stacks[stack], plans[stack], seed + thread * planned_ + stack);
            colour(searches, own);
            bool are_finished = false;
            for (int stack = thread % step; const KempeSearch& search : searches) {
                are_finished = best.offer(stack, {search.placements(), search.holes(), search.is_finished()});
                stack += step;
            }
            return are_finished;
        });
        for (int i = 0; i < planned_; ++i) {
            place(first + i, best.of(i));
            place_the_rest(first + i, plans[i]);
        }
    }

    /// The searches take short turns and cool together, so that all are about as good whenever they are stopped.
    void colour(std::span<KempeSearch> searches, const Budget& budget) const {
        const int width = std::max(stacks_[0].width, 8);
        const double hottest = planned_temperature / (width * width);
        for (double used = 0; used < 1 && !std::ranges::all_of(searches, &KempeSearch::is_finished);
             used = budget.used()) {
            const double temperature = used < 0.02 || used > 0.97 ? 0 : hottest * (1 - 0.7 * used);
            for (KempeSearch& search : searches) budget.charge(search.run(temperature));
        }
    }

    void place(int index, const StackFilling& filling) {
        const Stack& stack = stacks_[index];
        for (const StackPlacement placed : filling.placements) {
            grid_.at(placed.row, index * stack.width + placed.column) = placed.digit + 1;
            marginals_.take(placed.row, placed.digit);
        }
        holes_ += filling.faults;
        team_.faults = holes_;
    }

    /// A digit that found no column goes in its planned row all the same, where it costs only a repeat in the column.
    void place_the_rest(int index, const RowPlan& plan) {
        const int width = stacks_[index].width;
        for (const StackPlacement planned : plan) {
            if (!marginals_.lacks(planned.row, planned.digit)) continue;
            const std::span cells(&grid_.at(planned.row, index * width), width);
            if (const auto cell = std::ranges::find(cells, 0); cell != cells.end()) *cell = planned.digit + 1;
        }
    }

    Grid& grid_;
    const Budget& budget_;
    Team& team_;
    Random& random_;
    std::vector<Stack> stacks_;
    int count_;
    int planned_;
    double open_columns_;
    Care care_;
    Marginals marginals_;
    double refining_ = 0;
    std::size_t holes_ = 0;
};

}  // namespace

void fill_by_stacks(Grid& grid, bool has_clashes, const Budget& budget, Team& team, Random& random) {
    if (budget.is_spent()) return;
    // The narrower the stacks, the smaller the part of the grid that is hard.
    const bool is_turned = grid.shape().box_width() > grid.shape().box_height();
    if (is_turned) grid = transposed(grid);
    const Omissions omissions = has_clashes ? choose_omissions(grid, random) : Omissions{};
    StackFiller(grid, omissions, budget, team, random).run();
    if (is_turned) grid = transposed(grid);
}

}  // namespace dlx::sudoku::filling
