#include "optimise/pricer.hpp"

#include <algorithm>
#include <cmath>

namespace dlx::detail {
namespace {

using Column = Relaxation::Column;

constexpr int sweeps_per_round = 4;

/// Each option's weight is spread over the items that need it, and an item's price is the mean of what it gets.
void guess_prices(Relaxation& relaxation) {
    const auto is_needed = [&](std::uint32_t row) { return relaxation.rows[row].low > 0; };
    for (const Column& column : relaxation.columns) {
        const auto rows = relaxation.rows_of(column);
        const auto needed = static_cast<double>(std::ranges::count_if(rows, is_needed));
        for (const std::uint32_t row : rows) {
            if (is_needed(row)) relaxation.prices[row] += column.weight / (needed * relaxation.rows[row].options);
        }
    }
}

/// The typical reduced weight for each row of a column. The median, so that a few prohibitive costs do not count.
double typical_reduced_weight(const Relaxation& relaxation) {
    constexpr double negligible = 1e-3;
    std::vector<double> sizes;
    for (const Column& column : relaxation.columns) {
        const double size = std::abs(column.reduced) / std::max(column.end - column.begin, 1U);
        if (size > negligible) sizes.push_back(size);
    }
    if (sizes.empty()) return negligible;
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, middle);
    return *middle;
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

Certificate Pricer::solve(Relaxation& relaxation, Weight room) {
    guess_prices(relaxation);
    const Certificate guessed(relaxation);
    if (guessed.exceeds(room)) return guessed;
    relaxation.stiffness = 2.0 * typical_reduced_weight(relaxation);
    const Certificate solved = improve(relaxation, room, true);
    relaxation.stiffness = stiffness_;
    return solved;
}

Certificate Pricer::refine(Relaxation& relaxation, Weight room) { return improve(relaxation, room, false); }

Certificate Pricer::improve(Relaxation& relaxation, Weight room, bool thorough) {
    Certificate best(relaxation);
    work_ += relaxation.size();
    if (best.exceeds(room)) return best;
    best_prices_ = relaxation.prices;
    bool latest_is_best = true;
    start(relaxation);

    const int rounds = thorough ? 100.0 : 15.0;
    for (int round = 1; round <= rounds && !interrupted_(); ++round) {
        choose_active(relaxation);
        Unrest unrest;
        for (int done = 0; done < sweeps_per_round; ++done) unrest = sweep(relaxation);
        const Certificate latest(relaxation);
        work_ += relaxation.size();
        latest_is_best = latest.bound() > best.bound();
        if (latest_is_best) {
            best = latest;
            if (best.exceeds(room)) return best;
            best_prices_ = relaxation.prices;
        }

        const double likely = estimate(relaxation);
        const double doubt = std::abs(likely - best.bound()) + stiffness_ * unrest.shortfall;
        const double balance = std::sqrt((unrest.shortfall + 1e-9) / (unrest.movement + 1e-9));
        if (thorough) {
            if (doubt < 0.1 * stiffness_ && unrest.worst < 0.1) break;
            if (round <= 12.0) stiffen(relaxation, std::clamp(std::pow(balance / 0.75, 1.0), 0.25, 4.0));
        } else {
            if (round >= 2.0 && likely + 1.0 * doubt < static_cast<double>(room) && unrest.worst < 0.3) break;
            if (balance > 2.0 && unrest.worst > 0.02) stiffen(relaxation, 2.0);
        }
    }
    if (latest_is_best) return best;
    relaxation.prices = best_prices_;
    return Certificate(relaxation);
}

void Pricer::start(const Relaxation& relaxation) {
    stiffness_ = relaxation.stiffness;
    targets_.assign(relaxation.rows.size(), 0);
    for (const Column& column : relaxation.columns) {
        if (column.share == 0) continue;
        for (const std::uint32_t row : relaxation.rows_of(column)) targets_[row] += column.share;
    }
    quotes_.resize(relaxation.rows.size());
    for (std::size_t row = 0; row < quotes_.size(); ++row) {
        const double held = targets_[row];
        targets_[row] = std::clamp<double>(held, relaxation.rows[row].low, relaxation.rows[row].high);
        quotes_[row] = relaxation.prices[row] + stiffness_ * (targets_[row] - held);
    }
}

void Pricer::choose_active(Relaxation& relaxation) {
    const double near = 2.0 * stiffness_;
    active_.resize(relaxation.columns.size());
    std::size_t count = 0;
    for (Column& column : relaxation.columns) {
        active_[count] = &column;
        count += static_cast<std::size_t>(column.share > 0) | static_cast<std::size_t>(column.reduced < near);
    }
    active_.resize(count);
}

Pricer::Unrest Pricer::sweep(Relaxation& relaxation) {
    Unrest unrest;
    double* const quotes = quotes_.data();
    const double stiffness = stiffness_;
    std::uint64_t work = relaxation.rows.size();
    for (Column* const column : active_) {
        const auto rows = relaxation.rows_of(*column);
        work += rows.size();
        double excess = column->weight;
        for (const std::uint32_t row : rows) excess -= quotes[row];
        if (std::max(column->share, -excess) <= 0) continue;

        const auto length = static_cast<double>(std::max<std::size_t>(rows.size(), 1));
        double share = std::max(0.0, column->share - excess * (1 / (stiffness * length)));
        if (share > 1 && needs_cap(relaxation, *column)) share = 1;
        const double change = share - column->share;
        column->share = share;
        unrest.movement += change * change * length;
        for (const std::uint32_t row : rows) quotes[row] -= stiffness * change;
    }
    work_ += work;

    const double give = 1 / stiffness;
    for (std::size_t row = 0; row < quotes_.size(); ++row) {
        const Relaxation::Row& limits = relaxation.rows[row];
        const double target =
            std::min<double>(std::max<double>(targets_[row] - quotes[row] * give, limits.low), limits.high);
        const double price = quotes[row] + stiffness * (target - targets_[row]);
        const double rise = price - relaxation.prices[row];
        targets_[row] = target;
        relaxation.prices[row] = price;
        quotes[row] = price + rise;
        unrest.shortfall += rise * rise;
        unrest.worst = std::max(unrest.worst, std::abs(rise));
    }
    unrest.shortfall *= give * give;
    unrest.worst *= give;
    return unrest;
}

void Pricer::stiffen(const Relaxation& relaxation, double factor) {
    stiffness_ *= factor;
    for (std::size_t row = 0; row < quotes_.size(); ++row) {
        quotes_[row] = std::lerp(relaxation.prices[row], quotes_[row], factor);
    }
}

/// The Lagrangian at the present shares and prices, which nears the relaxation's optimum sooner than the bound does.
double Pricer::estimate(const Relaxation& relaxation) const {
    double total = 0;
    for (const Column* const column : active_) total += column->share * column->reduced;
    for (std::size_t row = 0; row < targets_.size(); ++row) total += relaxation.prices[row] * targets_[row];
    return total;
}

}  // namespace dlx::detail
