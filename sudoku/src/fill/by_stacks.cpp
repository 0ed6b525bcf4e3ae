#include "fill/by_stacks.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <list>
#include <mutex>
#include <span>
#include <vector>

#include "fill/ejection_search.hpp"
#include "fill/marginals.hpp"
#include "fill/omissions.hpp"
#include "fill/row_choice.hpp"
#include "fill/row_plan.hpp"
#include "fill/stack.hpp"

namespace dlx::sudoku::filling {
namespace {

/// The part of the budget that refining the marginals may take, and the most rounds before the first stack and the
/// others.
constexpr double marginals_part = 0.28;
constexpr int first_rounds = 9;
constexpr int later_rounds = 3;

/// Stacks with this many open columns are solved whatever rows they are left, so they need no marginals.
constexpr double plenty_of_columns = 17;
/// With fewer moves a cell than this, all are needed for filling.
constexpr double moves_for_marginals = 8;

constexpr Cooling descent_cooling{1, 1};

/// The temperature at which annealing starts, times the root of the width: the holes of a wide stack meet more seldom.
constexpr double choosing_temperature = 5;
constexpr double planned_temperature = 8.5;

Grid transposed(const Grid& grid) {
    Grid turned(Shape(grid.shape().box_width(), grid.shape().box_height()));
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < grid.side(); ++column) turned.at(column, row) = grid.at(row, column);
    }
    return turned;
}

std::vector<Stack> stacks_of(const Grid& grid) {
    std::vector<Stack> stacks;
    stacks.reserve(grid.shape().box_height());
    for (int index = 0; index < grid.shape().box_height(); ++index) stacks.emplace_back(grid, index);
    choose_omissions(grid, stacks);
    return stacks;
}

/// The fullest filling of one stack that any thread has handed in.
class Fullest {
public:
    void offer(const EjectionSearch& search) {
        const std::scoped_lock lock(mutex_);
        if (search.is_finished()) is_finished_ = true;
        if (search.holes() >= holes_) return;
        holes_ = search.holes();
        placements_ = search.placements();
    }

    [[nodiscard]] bool is_finished() const { return is_finished_; }
    /// Only once the threads have ended.
    [[nodiscard]] const std::vector<EjectionSearch::Placement>& placements() const { return placements_; }

private:
    std::atomic<bool> is_finished_ = false;
    std::mutex mutex_;
    std::size_t holes_ = SIZE_MAX;
    std::vector<EjectionSearch::Placement> placements_;
};

class StackFiller {
public:
    StackFiller(Grid& grid, const Budget& budget, Team& team, Random& random)
        : grid_(grid),
          budget_(budget),
          team_(team),
          random_(random),
          stacks_(stacks_of(grid)),
          count_(stacks_.size()),
          planned_(std::min(count_, planned_stacks)),
          marginals_(grid, stacks_) {}

    void run() {
        const bool is_tight = stacks_.back().open_columns() < plenty_of_columns;
        const bool has_time = moves_left(budget_) >= moves_for_marginals * grid_.cells().size();
        for (int next = 0; next <= count_ - planned_ && !budget_.is_spent(); ++next) {
            if (is_tight && has_time) refine_marginals(next);
            if (next < count_ - planned_) {
                fill_with_choice(next);
            } else {
                fill_by_plan(next);
            }
        }
    }

private:
    struct Job {
        EjectionSearch search;
        Fullest* fullest;
    };

    /// Works only within its part, and not at all when the stacks are behind time.
    void refine_marginals(int next) {
        const double progress = (next + 5.0) / (count_ + 1);
        for (int round = 0; round < (next == 0 ? first_rounds : later_rounds); ++round) {
            const double before = budget_.used();
            if (refining_ >= marginals_part * progress || before >= 0.7 * progress) return;
            marginals_.refine(next, budget_, team_);
            refining_ += budget_.used() - before;
        }
    }

    /// All threads search the same stack, each on its own.
    void fill_with_choice(int next) {
        const Candidates candidates = choose_rows(stacks_[next], next, marginals_, random_);
        const int remaining = count_ - next;
        // The nearer the end, the harder the stack, and the more it may take if it must.
        const double rank = remaining - planned_ + 1;
        const double part = 1.5 / (rank * (planned_ + std::log(rank)));
        // The holes of an easy stack whose givens clash are mostly unavoidable.
        const bool may_improve = rank <= planned_stacks || !stacks_[next].has_clashes();
        const std::uint64_t seed = random_.next();
        Fullest fullest;
        team_.race(team_.size, budget_, [&](unsigned lane, const Budget& own) {
            EjectionSearch search(stacks_[next], candidates, seed + lane);
            descend(search, own.part(1.0 / (remaining + planned_)));
            if (may_improve) anneal(search, own.part(part), choosing_temperature);
            fullest.offer(search);
            return search.is_finished();
        });
        place(next, fullest);
    }

    /// The planned stacks are independent, so the threads share them out. One that has finished its own tries its luck
    /// on another's.
    void fill_by_plan(int first) {
        const std::span stacks = std::span(stacks_).last(planned_);
        const std::vector<Candidates> plans = plan_rows(stacks, marginals_, budget_.part(0.3), team_, random_);
        const std::uint64_t seed = random_.next();
        std::vector<Fullest> fullest(planned_);
        team_.race(team_.size, budget_, [&](int lane, const Budget& own) {
            Random seeds(seed + lane);
            std::list<Job> jobs;
            const auto take_on = [&](int stack) {
                if (!own.is_spent()) jobs.push_back({{stacks[stack], plans[stack], seeds.next()}, &fullest[stack]});
            };
            for (int stack = lane; stack < planned_; stack += team_.size) take_on(stack);
            work_off(jobs, own);
            for (int i = 0; i < planned_; ++i) {
                if (const int stack = (lane + i) % planned_; !fullest[stack].is_finished()) take_on(stack);
                work_off(jobs, own);
            }
            return std::ranges::all_of(fullest, &Fullest::is_finished);
        });
        for (int i = 0; i < planned_; ++i) place(first + i, fullest[i]);
    }

    /// Empties the list. Time that an easy stack leaves goes to another round of the others.
    void work_off(std::list<Job>& jobs, const Budget& budget) const {
        for (std::size_t left = jobs.size(); Job & job : jobs) descend(job.search, budget.part(1.0 / left--));
        while (!jobs.empty()) {
            for (std::size_t left = jobs.size(); Job & job : jobs) {
                anneal(job.search, budget.part(1.0 / left--), planned_temperature);
                job.fullest->offer(job.search);
            }
            const bool is_spent = budget.is_spent();
            jobs.remove_if([&](const Job& job) { return is_spent || job.fullest->is_finished(); });
        }
    }

    static void descend(EjectionSearch& search, const Budget& budget) {
        const std::size_t cells = search.holes();
        search.sweep();
        budget.charge(cells);
        search.run(budget, descent_cooling, cells / 2);
    }

    void anneal(EjectionSearch& search, const Budget& budget, double scale) const {
        const double temperature = scale / std::sqrt(std::max(stacks_[0].width, 8));
        search.run(budget.part(0.97), {temperature, 0.7 * temperature});
        search.run(budget, {0.4 * temperature, 0.1 * temperature});
    }

    void place(int index, const Fullest& fullest) {
        const Stack& stack = stacks_[index];
        for (const EjectionSearch::Placement placed : fullest.placements()) {
            grid_.at(placed.row, index * stack.width + placed.column) = placed.digit + 1;
            marginals_.take(placed.row, placed.digit);
        }
        holes_ += stack.empty_cells() - fullest.placements().size();
        team_.faults = holes_;
    }

    Grid& grid_;
    const Budget& budget_;
    Team& team_;
    Random& random_;
    std::vector<Stack> stacks_;
    int count_;
    int planned_;
    Marginals marginals_;
    double refining_ = 0;
    std::size_t holes_ = 0;
};

}  // namespace

void fill_by_stacks(Grid& grid, const Budget& budget, Team& team, Random& random) {
    if (budget.is_spent()) return;
    // The narrower the stacks, the smaller the part of the grid that is hard.
    const bool is_turned = grid.shape().box_width() > grid.shape().box_height();
    if (is_turned) grid = transposed(grid);
    StackFiller(grid, budget, team, random).run();
    if (is_turned) grid = transposed(grid);
}

}  // namespace dlx::sudoku::filling
