#include "fill/by_stacks.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "dlx/technique.hpp"
#include "fill/kempe_search.hpp"
#include "fill/marginals.hpp"
#include "fill/omissions.hpp"
#include "fill/row_plan.hpp"
#include "fill/stack.hpp"
#include "fill/stack_search.hpp"

namespace dlx::sudoku::filling {
namespace {

/// A stack is planned if a digit of a box would have fewer rows than this to choose from.
constexpr double few_rows = 2.85;
/// One that chooses is hard if the digit has fewer placements than this.
constexpr double few_placements = 40;
/// The time that a stack gets for a cell, where an easy one gets 1.
constexpr double planned_weight = 8;
constexpr double hardest_weight = 4;
/// The powers of `Marginals`. That of a planned stack grows with its open columns, which then differ less from row to
/// row. That of a hard one grows from the least as its placements fall, up to a limit that the open columns set.
constexpr double power_per_column = 2.8;
constexpr double hard_power_per_column = 0.6;
constexpr double planned_power = 24;
constexpr double least_power = 1.4;
constexpr double greatest_power = 4;

/// With fewer moves a cell than this, over the square of the part of the columns that is closed, all are needed for
/// filling.
constexpr double moves_for_marginals = 2.2;
/// With time to spare they pay even where every column is open, as in a Latin square.
constexpr double least_closed_part = 0.25;
/// The part of the budget that the marginals may take, and the part of what the stacks before it leave that the plan
/// may.
constexpr double marginals_part = 0.25;
constexpr double planning_part = 0.7;
/// Steering repays time to spare, so these grow with the moves a cell, from the usual number to a few times that.
constexpr double usual_moves = 25;
constexpr double most_care = 3;
constexpr double usual_rounds = 5;
constexpr double usual_sweeps = 80;
/// Rounds are dear while many rows are open, and matter less. So before the last few stacks, only a part is made.
constexpr int closely_steered = 12;
constexpr double early_rounds = 0.3;
constexpr double first_rounds = 2;

/// A Kempe search should keep its cache for a while, but get several turns however short the budget.
constexpr double longest_turn = 1e6;
constexpr int fewest_turns = 8;

Grid transposed(const Grid& grid) {
    Grid turned(Shape(grid.shape().box_width(), grid.shape().box_height()));
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < grid.side(); ++column) turned.at(column, row) = grid.at(row, column);
    }
    return turned;
}

double ease_of(const Stack& stack) { return stack.open_columns * stack.open_part; }

/// The easiest come last, when no choice of rows is left.
std::vector<Stack> stacks_in_order(const Grid& grid) {
    std::vector<Stack> stacks;
    stacks.reserve(grid.shape().box_height());
    for (int index = 0; index < grid.shape().box_height(); ++index) stacks.emplace_back(grid, index);
    std::ranges::stable_sort(stacks, {}, ease_of);
    return stacks;
}

/// What the place of a stack in that order means for it.
struct Outlook {
    bool is_planned = false;
    bool is_hard = true;
    int power = 0;
    double weight = 0;
};

std::vector<Outlook> outlooks_of(std::span<const Stack> stacks) {
    std::vector<Outlook> outlooks(stacks.size());
    double rows = 1;
    for (int later = 0; later < std::ssize(stacks); ++later) {
        const Stack& stack = stacks.rbegin()[later];
        Outlook& outlook = outlooks.rbegin()[later];
        const double hardness = few_placements / std::max(rows * stack.open_columns, 1.0);
        if (rows < few_rows && later < most_planned_stacks) {
            const int power = std::clamp(power_per_column * stack.open_columns, greatest_power, planned_power);
            outlook = {.is_planned = true, .power = power, .weight = stack.empty_cells * planned_weight};
        } else {
            outlook.is_hard = hardness > 1 && stack.empty_cells > 0;
            const double most = std::clamp(hard_power_per_column * stack.open_columns, 1.0, greatest_power);
            outlook.power = outlook.is_hard ? std::min(most, least_power * hardness * hardness) : 0;
            outlook.weight = stack.empty_cells * std::min(hardest_weight, 1 + std::pow(hardness, 3));
        }
        rows += static_cast<double>(stack.empty_cells) / (stack.side * stack.width);
    }
    return outlooks;
}

std::vector<int> powers_of(const std::vector<Outlook>& outlooks) {
    std::vector<int> powers(outlooks.size());
    std::ranges::transform(outlooks, powers.begin(), &Outlook::power);
    return powers;
}

class StackFiller {
public:
    StackFiller(Grid& grid, const Omissions& omissions, const Budget& budget, Team& team, Random& random)
        : grid_(grid),
          budget_(budget),
          team_(team),
          random_(random),
          stacks_(stacks_in_order(grid)),
          outlooks_(outlooks_of(stacks_)),
          count_(stacks_.size()),
          moves_per_cell_(moves_left(budget) / grid.cells().size()),
          care_(std::clamp(moves_per_cell_ / usual_moves, 1.0, most_care)),
          open_rows_(grid),
          marginals_(stacks_, powers_of(outlooks_), open_rows_) {
        for (const auto [row, digit] : omissions.rows) open_rows_.take(row, digit);
        for (const auto [box, digit] : omissions.boxes) {
            const auto stack = std::ranges::find(stacks_, left_of(grid.shape(), box), &Stack::left);
            stack->box_lacks[digit] &= ~column_bit(box / count_);
        }
    }

    void run() {
        const double closed_part = std::max(1 - stacks_.back().open_part, least_closed_part);
        const bool steers = moves_per_cell_ * closed_part * closed_part >= moves_for_marginals;
        for (int next = 0; !budget_.whole().expired(); ++next) {
            if (steers) refine_marginals(next);
            if (outlooks_[next].is_planned) return fill_by_plan(std::span(stacks_).subspan(next));
            fill_with_choice(next);
        }
    }

private:
    /// Works only within its part, and not at all when the stacks are behind time.
    void refine_marginals(int next) {
        // The first rounds start from nothing, so they count for as many stacks as this.
        constexpr double head_start = 5;
        const double progress = (next + head_start) / (count_ + 1);
        const double part = next == 0 ? first_rounds : count_ - next > closely_steered ? early_rounds : 1;
        for (int round = 0; round < part * usual_rounds * std::sqrt(care_); ++round) {
            const double before = budget_.used();
            if (refining_ >= marginals_part * progress || before >= progress) return;
            marginals_.refine(next, budget_, team_);
            refining_ += budget_.used() - before;
        }
    }

    /// Each thread has a try at a hard stack.
    void fill_with_choice(int next) {
        const double weights = std::transform_reduce(outlooks_.begin() + next, outlooks_.end(), 1.0, std::plus(),
                                                     std::mem_fn(&Outlook::weight));
        marginals_.rank_rows(next, tiers_);
        const std::uint64_t seed = random_.next();
        std::vector<StackFilling> tries(outlooks_[next].is_hard ? team_.size : 1);
        team_.race(tries.size(), budget_.part(outlooks_[next].weight / weights),
                   [&](unsigned thread, const Budget& own) {
                       tries[thread] = search_stack(stacks_[next], open_rows_, tiers_, seed + thread, own);
                       return tries[thread].faults == 0;
                   });
        place(stacks_[next], *std::ranges::min_element(tries, {}, &StackFilling::faults));
    }

    /// The planned stacks are independent. Threads beyond their number search the same ones again.
    void fill_by_plan(std::span<const Stack> stacks) {
        // Where nearly every column is open, all rows are as good.
        const int sweeps = 1 + usual_sweeps * care_ * (1 - stacks.back().open_part);
        const std::vector<RowPlan> plans =
            plan_rows(stacks, open_rows_, marginals_, sweeps, budget_.part(planning_part), random_);
        const std::size_t count = stacks.size();
        std::vector<std::atomic<bool>> are_finished(count);
        std::deque<KempeSearch> searches;
        for (std::size_t at = 0; at < std::max<std::size_t>(count, team_.size); ++at)
            searches.emplace_back(stacks[at % count], plans[at % count], random_.next(), are_finished[at % count]);
        take_turns(searches);
        for (std::size_t stack = 0; stack < count; ++stack) {
            const KempeSearch* best = &searches[stack];
            for (std::size_t at = stack; at < searches.size(); at += count)
                best = searches[at].holes() < best->holes() ? &searches[at] : best;
            place(stacks[stack], {best->placements(), best->holes()});
            place_the_rest(stacks[stack], plans[stack]);
        }
    }

    void take_turns(std::deque<KempeSearch>& searches) {
        std::vector<TechniqueKind> kinds;
        kinds.reserve(searches.size());
        for (KempeSearch& search : searches) kinds.push_back(lend(search));
        Schedule schedule(std::move(kinds));
        const double moves =
            std::min(longest_turn / ticks_per_move, 1 + moves_left(budget_) / (fewest_turns * searches.size()));
        team_.race(team_.size, budget_, [&](unsigned /*thread*/, const Budget& own) {
            for (Ticks spent = 1; spent > 0 && !own.is_spent(); own.charge(spent / ticks_per_move))
                spent = schedule.give_turn(moves * ticks_per_move, [](Outcome&) {});
            return false;
        });
    }

    void place(const Stack& stack, const StackFilling& filling) {
        for (const StackPlacement placed : filling.placements) {
            grid_.at(placed.row, stack.left + placed.column) = placed.digit + 1;
            open_rows_.take(placed.row, placed.digit);
        }
        team_.faults = faults_ += filling.faults;
    }

    /// A digit that found no column goes in its planned row all the same, where it costs only a repeat in the column.
    void place_the_rest(const Stack& stack, const RowPlan& plan) {
        for (const StackPlacement planned : plan) {
            if (!open_rows_.take(planned.row, planned.digit)) continue;
            const std::span cells(&grid_.at(planned.row, stack.left), stack.width);
            if (const auto cell = std::ranges::find(cells, 0); cell != cells.end()) *cell = planned.digit + 1;
        }
    }

    Grid& grid_;
    const Budget& budget_;
    Team& team_;
    Random& random_;
    std::vector<Stack> stacks_;
    std::vector<Outlook> outlooks_;
    int count_;
    double moves_per_cell_;
    double care_;
    OpenRows open_rows_;
    Marginals marginals_;
    std::vector<RowTiers> tiers_;
    double refining_ = 0;
    std::size_t faults_ = 0;
};

/// That of the stacks that would be planned.
double ease_at_end(const Grid& grid) {
    constexpr std::size_t usually_planned = 4;
    const std::vector<Stack> stacks = stacks_in_order(grid);
    const std::span last = std::span(stacks).last(std::min(stacks.size(), usually_planned));
    return std::transform_reduce(last.begin(), last.end(), 0.0, std::plus(), ease_of);
}

bool suits_bands(const Grid& givens) {
    // The narrower the stacks, the smaller the part of the grid that is hard. Square boxes leave it to the givens.
    const Shape shape = givens.shape();
    if (shape.box_width() != shape.box_height()) return shape.box_width() > shape.box_height();
    return ease_at_end(transposed(givens)) > ease_at_end(givens);
}

}  // namespace

void fill_by_stacks(Grid& grid, bool has_clashes, const Budget& budget, Team& team, Random& random) {
    if (budget.whole().expired()) return;
    std::optional<Grid> turned;
    if (suits_bands(grid)) turned = transposed(grid);
    Grid& filled = turned ? *turned : grid;
    const Omissions omissions = has_clashes ? choose_omissions(filled, random) : Omissions{};
    StackFiller(filled, omissions, budget, team, random).run();
    // The grid keeps its own shape, which also tells whether its digits run from 0.
    if (turned) std::ranges::copy(transposed(*turned).cells(), grid.cells().begin());
}

}  // namespace dlx::sudoku::filling
