#include "optimise/pricer.hpp"

#include <algorithm>
#include <cmath>

namespace dlx::detail {
namespace {

using Column = Relaxation::Column;

constexpr int sweeps_per_round = 4;
constexpr int rounds_to_solve = 100;
constexpr int rounds_to_refine = 15;
/// The part of the way that a price moves to its quote. The whole way is a little faster, but can oscillate.
constexpr double damping = 0.8;

/// Each option's weight is spread over the items that need it, and an item's price is the least that it gets.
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
            if (is_needed(row)) prices[row] = std::min(prices[row], column.weight / needed);
        }
    }
}

/// The typical reduced weight for each row, among the columns that are cheap enough to matter.
double typical_reduced_weight(const Relaxation& relaxation) {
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

/// Whether the rows and the weight fail to keep a share from passing 1. A cap that is not needed would do harm: it
/// lets reduced weights turn negative, and so hides what the option's rivals would cost.
bool needs_cap(const Relaxation& relaxation, const Column& column) {
    bool wanted_again = column.weight < 0;
    for (const std::uint32_t row : relaxation.rows_of(column)) {
        if (relaxation.rows[row].high == 1) return false;
        wanted_again = wanted_again || relaxation.rows[row].low > 1;
    }
    return wanted_again;
}

}  // namespace

double Pricer::Unrest::balance() const {
    constexpr double noise = 1e-9;
    return std::sqrt((shortfall + noise) / (movement + noise));
}

Certificate Pricer::solve(Relaxation& relaxation, Weight room) {
    guess_prices(relaxation);
    best_ = Certificate(relaxation);
    relaxation.stiffness = 0.7 * typical_reduced_weight(relaxation);
    start(relaxation);
    for (int round = 0; round < rounds_to_solve && !best_.exceeds(room) && !interrupted_(); ++round) {
        const Unrest unrest = play_round(relaxation);
        const bool nearly_feasible = unrest.worst_shortfall < 0.1;
        if (nearly_feasible && outlook(relaxation, unrest).doubt < 0.1 * stiffness_) break;
        // Late on, a slow drift of the prices also upsets the balance, and chasing that would undo the progress made.
        const double most = nearly_feasible && stiffness_ >= relaxation.stiffness ? 1 : 4;
        const double imbalance = unrest.balance() / std::clamp(unrest.balance(), 0.5, 1.1);
        stiffness_ *= std::clamp(imbalance, 0.5, most);
    }
    // The nodes below start less settled than this one ends.
    relaxation.stiffness = std::sqrt(relaxation.stiffness * stiffness_);
    return finish(relaxation);
}

Certificate Pricer::refine(Relaxation& relaxation, Weight room) {
    best_ = Certificate(relaxation);
    work_ += relaxation.size();
    if (best_.exceeds(room)) return best_;
    start(relaxation);
    for (int round = 0; round < rounds_to_refine && !interrupted_(); ++round) {
        const Unrest unrest = play_round(relaxation);
        if (best_.exceeds(room)) break;
        const auto [likely, doubt] = outlook(relaxation, unrest);
        const bool fit_to_branch_on = round > 0 && unrest.worst_shortfall < 0.3;
        if (fit_to_branch_on && likely + doubt < static_cast<double>(room)) break;
        // A shortfall that the shares cannot mend suggests a dead end, which only soaring prices will prove.
        if (unrest.balance() > 2 && unrest.worst_shortfall > 0.02) stiffness_ *= 2;
    }
    return finish(relaxation);
}

void Pricer::start(const Relaxation& relaxation) {
    best_prices_ = relaxation.prices;
    latest_is_best_ = true;
    stiffness_ = relaxation.stiffness;
    targets_.assign(relaxation.rows.size(), 0);
    for (const Column& column : relaxation.columns) {
        if (column.share == 0) continue;
        for (const std::uint32_t row : relaxation.rows_of(column)) targets_[row] += column.share;
    }
    quotes_.resize(relaxation.rows.size());
    rates_.assign(relaxation.rows.size(), stiffness_);
    for (std::size_t row = 0; row < quotes_.size(); ++row) {
        const double held = targets_[row];
        targets_[row] = std::clamp<double>(held, relaxation.rows[row].low, relaxation.rows[row].high);
        quotes_[row] = relaxation.prices[row] + stiffness_ * (targets_[row] - held);
    }
}

Pricer::Unrest Pricer::play_round(Relaxation& relaxation) {
    set_rates(relaxation);
    choose_active(relaxation);
    Unrest unrest;
    for (int done = 0; done < sweeps_per_round; ++done) unrest = sweep(relaxation);
    const Certificate latest(relaxation);
    work_ += relaxation.size();
    latest_is_best_ = latest.bound() > best_.bound();
    if (latest_is_best_) {
        best_ = latest;
        best_prices_ = relaxation.prices;
    }
    return unrest;
}

// An item that is held many times has many shares moving at once, and at the full rate they would never settle.
void Pricer::set_rates(const Relaxation& relaxation) {
    for (std::size_t row = 0; row < rates_.size(); ++row) {
        const double rate = targets_[row] > 1 ? stiffness_ / targets_[row] : stiffness_;
        if (rate == rates_[row]) continue;
        quotes_[row] = relaxation.prices[row] + (quotes_[row] - relaxation.prices[row]) * (rate / rates_[row]);
        rates_[row] = rate;
    }
}

void Pricer::choose_active(Relaxation& relaxation) {
    active_.resize(relaxation.columns.size());
    std::size_t count = 0;
    for (Column& column : relaxation.columns) {
        active_[count] = &column;
        count += static_cast<std::size_t>(column.share > 0) | static_cast<std::size_t>(column.reduced < stiffness_);
    }
    active_.resize(count);
}

Pricer::Unrest Pricer::sweep(Relaxation& relaxation) {
    Unrest unrest;
    unrest.movement = move_shares(relaxation) / stiffness_;
    for (std::size_t row = 0; row < quotes_.size(); ++row) {
        // The row aims at whichever allowed multiplicity its quote favours.
        const double rate = rates_[row];
        const double give = 1 / rate;
        const double target = std::clamp<double>(targets_[row] - quotes_[row] * give, relaxation.rows[row].low,
                                                 relaxation.rows[row].high);
        double& price = relaxation.prices[row];
        const double rise = quotes_[row] + rate * (target - targets_[row]) - price;
        targets_[row] = target;
        price += damping * rise;
        quotes_[row] = price + rise;
        unrest.shortfall += rise * rise * give;
        unrest.worst_shortfall = std::max(unrest.worst_shortfall, std::abs(rise));
    }
    unrest.shortfall /= stiffness_;
    unrest.worst_shortfall /= stiffness_;
    work_ += quotes_.size();
    return unrest;
}

/// Returns the sum, over the columns, of the change in the share times the change that it made in the quotes.
double Pricer::move_shares(Relaxation& relaxation) {
    double* const quotes = quotes_.data();
    const double* const rates = rates_.data();
    double movement = 0;
    std::uint64_t work = 0;
    for (Column* const column : active_) {
        const auto rows = relaxation.rows_of(*column);
        work += rows.size();
        double excess = column->weight;
        double resistance = rows.empty() ? stiffness_ : 0;
        for (const std::uint32_t row : rows) {
            excess -= quotes[row];
            resistance += rates[row];
        }
        if (std::max(column->share, -excess) <= 0) continue;

        double share = std::max(0.0, column->share - excess / resistance);
        if (share > 1 && needs_cap(relaxation, *column)) share = 1;
        const double change = share - column->share;
        column->share = share;
        movement += change * change * resistance;
        for (const std::uint32_t row : rows) quotes[row] -= rates[row] * change;
    }
    work_ += work;
    return movement;
}

// The Lagrangian at the present shares and prices nears the relaxation's optimum sooner than the bound does.
Pricer::Outlook Pricer::outlook(const Relaxation& relaxation, const Unrest& unrest) const {
    double likely = 0;
    for (const Column* const column : active_) likely += column->share * column->reduced;
    for (std::size_t row = 0; row < targets_.size(); ++row) likely += relaxation.prices[row] * targets_[row];
    return {likely, std::abs(likely - best_.bound()) + stiffness_ * unrest.shortfall};
}

Certificate Pricer::finish(Relaxation& relaxation) {
    if (latest_is_best_) return best_;
    relaxation.prices = best_prices_;
    return Certificate(relaxation);
}

}  // namespace dlx::detail
