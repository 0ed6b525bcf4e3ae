#include "techniques/relaxation/lp_solver.hpp"

#include <algorithm>
#include <cmath>

namespace dlx::detail {
namespace {

using Column = Relaxation::Column;

constexpr int sweeps_per_round = 4;
constexpr int rounds_to_solve = 100;
constexpr int rounds_to_refine = 15;
/// The part of the way that a price moves to its estimate. The whole way is a little faster, but can oscillate.
constexpr double damping = 0.8;

/// Each option's cost is spread over the items that need it, and an item's price is the least that it gets.
void guess_prices(Relaxation& relaxation) {
    const auto is_needed = [&](std::uint32_t row) { return relaxation.rows[row].low > 0; };
    std::vector<double>& prices = relaxation.prices;
    for (std::uint32_t row = 0; row < prices.size(); ++row) {
        prices[row] = is_needed(row) ? static_cast<double>(unreachable) : 0;
    }
    for (const Column& column : relaxation.columns) {
        const auto rows = relaxation.rows_of(column);
        const auto needed = static_cast<double>(std::ranges::count_if(rows, is_needed));
        for (const std::uint32_t row : rows) {
            if (is_needed(row)) prices[row] = std::min(prices[row], column.cost / needed);
        }
    }
}

/// The typical reduced cost for each row, among the columns that are cheap enough to matter.
double typical_reduced_cost(const Relaxation& relaxation) {
    constexpr double negligible = 1e-3;
    std::vector<double> sizes;
    for (const Column& column : relaxation.columns) {
        const double size = std::abs(column.reduced) / std::max(column.end - column.begin, 1U);
        if (size > negligible) sizes.push_back(size);
    }
    if (sizes.empty()) return negligible;
    const auto typical = sizes.begin() + std::min(std::ssize(sizes) / 2, 4 * std::ssize(relaxation.rows));
    std::ranges::nth_element(sizes, typical);
    return *typical;
}

/// Whether the rows and the cost fail to keep a value from passing 1. A cap that is not needed would do harm: it
/// lets reduced costs turn negative, and so hides what the option's rivals would cost.
bool needs_cap(const Relaxation& relaxation, const Column& column) {
    bool wanted_again = column.cost < 0;
    for (const std::uint32_t row : relaxation.rows_of(column)) {
        if (relaxation.rows[row].high == 1) return false;
        wanted_again = wanted_again || relaxation.rows[row].low > 1;
    }
    return wanted_again;
}

}  // namespace

double LpSolver::Infeasibility::balance() const {
    constexpr double noise = 1e-9;
    return std::sqrt((primal + noise) / (dual + noise));
}

DualBound LpSolver::solve(Relaxation& relaxation, Cost cutoff) {
    guess_prices(relaxation);
    best_ = DualBound(relaxation);
    relaxation.penalty = 0.7 * typical_reduced_cost(relaxation);
    return converge(relaxation, cutoff);
}

DualBound LpSolver::solve_again(Relaxation& relaxation, Cost cutoff) {
    best_ = DualBound(relaxation);
    return converge(relaxation, cutoff);
}

DualBound LpSolver::converge(Relaxation& relaxation, Cost cutoff) {
    start(relaxation);
    for (int round = 0; round < rounds_to_solve && !best_.exceeds(cutoff) && !interrupted_(); ++round) {
        const Infeasibility infeasibility = run_round(relaxation);
        const bool nearly_feasible = infeasibility.worst_primal < 0.1;
        if (nearly_feasible && outlook(relaxation, infeasibility).doubt < 0.1 * penalty_) break;
        // Late on, a slow drift of the prices also upsets the balance, and chasing that would undo the progress made.
        const double most = nearly_feasible && penalty_ >= relaxation.penalty ? 1 : 4;
        const double imbalance = infeasibility.balance() / std::clamp(infeasibility.balance(), 0.5, 1.1);
        penalty_ *= std::clamp(imbalance, 0.5, most);
    }
    // The nodes below start less settled than this one ends.
    relaxation.penalty = std::sqrt(relaxation.penalty * penalty_);
    return finish(relaxation);
}

DualBound LpSolver::refine(Relaxation& relaxation, Cost cutoff) {
    best_ = DualBound(relaxation);
    work_ += relaxation.size();
    if (best_.exceeds(cutoff)) return best_;
    start(relaxation);
    for (int round = 0; round < rounds_to_refine && !interrupted_(); ++round) {
        const Infeasibility infeasibility = run_round(relaxation);
        if (best_.exceeds(cutoff)) break;
        const auto [likely, doubt] = outlook(relaxation, infeasibility);
        const bool fit_to_branch_on = round > 0 && infeasibility.worst_primal < 0.3;
        if (fit_to_branch_on && likely + doubt < static_cast<double>(cutoff)) break;
        // A shortfall that the values cannot mend suggests a dead end, which only soaring prices will prove.
        if (infeasibility.balance() > 2 && infeasibility.worst_primal > 0.02) penalty_ *= 2;
    }
    return finish(relaxation);
}

void LpSolver::start(const Relaxation& relaxation) {
    best_prices_ = relaxation.prices;
    latest_is_best_ = true;
    penalty_ = relaxation.penalty;
    targets_.assign(relaxation.rows.size(), 0);
    for (const Column& column : relaxation.columns) {
        if (column.value == 0) continue;
        for (const std::uint32_t row : relaxation.rows_of(column)) targets_[row] += column.value;
    }
    estimates_.resize(relaxation.rows.size());
    row_penalties_.assign(relaxation.rows.size(), penalty_);
    for (std::size_t row = 0; row < estimates_.size(); ++row) {
        const double held = targets_[row];
        targets_[row] = std::clamp<double>(held, relaxation.rows[row].low, relaxation.rows[row].high);
        estimates_[row] = relaxation.prices[row] + penalty_ * (targets_[row] - held);
    }
}

LpSolver::Infeasibility LpSolver::run_round(Relaxation& relaxation) {
    set_row_penalties(relaxation);
    choose_active(relaxation);
    Infeasibility infeasibility;
    for (int done = 0; done < sweeps_per_round && !interrupted_(); ++done) infeasibility = sweep(relaxation);
    const DualBound latest(relaxation);
    work_ += relaxation.size();
    latest_is_best_ = latest.bound() > best_.bound();
    if (latest_is_best_) {
        best_ = latest;
        best_prices_ = relaxation.prices;
    }
    return infeasibility;
}

// An item that is held many times has many values moving at once, and at the full penalty they would never settle.
void LpSolver::set_row_penalties(const Relaxation& relaxation) {
    for (std::size_t row = 0; row < row_penalties_.size(); ++row) {
        const double penalty = targets_[row] > 1 ? penalty_ / targets_[row] : penalty_;
        if (penalty == row_penalties_[row]) continue;
        estimates_[row] =
            relaxation.prices[row] + (estimates_[row] - relaxation.prices[row]) * (penalty / row_penalties_[row]);
        row_penalties_[row] = penalty;
    }
}

void LpSolver::choose_active(Relaxation& relaxation) {
    active_.resize(relaxation.columns.size());
    std::size_t count = 0;
    for (Column& column : relaxation.columns) {
        active_[count] = &column;
        count += static_cast<std::size_t>(column.value > 0) | static_cast<std::size_t>(column.reduced < penalty_);
    }
    active_.resize(count);
}

LpSolver::Infeasibility LpSolver::sweep(Relaxation& relaxation) {
    Infeasibility infeasibility;
    infeasibility.dual = descend_coordinates(relaxation) / penalty_;
    for (std::size_t row = 0; row < estimates_.size(); ++row) {
        // The row aims at whichever allowed multiplicity its estimate favours.
        const double penalty = row_penalties_[row];
        const double inverse = 1 / penalty;
        const double target = std::clamp<double>(targets_[row] - estimates_[row] * inverse, relaxation.rows[row].low,
                                                 relaxation.rows[row].high);
        double& price = relaxation.prices[row];
        const double rise = estimates_[row] + penalty * (target - targets_[row]) - price;
        targets_[row] = target;
        price += damping * rise;
        estimates_[row] = price + rise;
        infeasibility.primal += rise * rise * inverse;
        infeasibility.worst_primal = std::max(infeasibility.worst_primal, std::abs(rise));
    }
    infeasibility.primal /= penalty_;
    infeasibility.worst_primal /= penalty_;
    work_ += estimates_.size();
    return infeasibility;
}

/// Returns the sum, over the columns, of the change in the value times the change that it made in the estimates.
double LpSolver::descend_coordinates(Relaxation& relaxation) {
    double* const estimates = estimates_.data();
    const double* const penalties = row_penalties_.data();
    double movement = 0;
    std::uint64_t work = 0;
    for (Column* const column : active_) {
        const auto rows = relaxation.rows_of(*column);
        work += rows.size();
        double gradient = column->cost;
        double curvature = rows.empty() ? penalty_ : 0;
        for (const std::uint32_t row : rows) {
            gradient -= estimates[row];
            curvature += penalties[row];
        }
        if (std::max(column->value, -gradient) <= 0) continue;

        double value = std::max(0.0, column->value - gradient / curvature);
        if (value > 1 && needs_cap(relaxation, *column)) value = 1;
        const double change = value - column->value;
        column->value = value;
        movement += change * change * curvature;
        for (const std::uint32_t row : rows) estimates[row] -= penalties[row] * change;
    }
    work_ += work;
    return movement;
}

// The Lagrangian at the present values and prices nears the relaxation's optimum sooner than the bound does.
LpSolver::Outlook LpSolver::outlook(const Relaxation& relaxation, const Infeasibility& infeasibility) const {
    double likely = 0;
    for (const Column* const column : active_) likely += column->value * column->reduced;
    for (std::size_t row = 0; row < targets_.size(); ++row) likely += relaxation.prices[row] * targets_[row];
    return {likely, std::abs(likely - best_.bound()) + penalty_ * infeasibility.primal};
}

DualBound LpSolver::finish(Relaxation& relaxation) {
    if (latest_is_best_) return best_;
    relaxation.prices = best_prices_;
    return DualBound(relaxation);
}

}  // namespace dlx::detail
