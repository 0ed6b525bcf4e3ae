#include "techniques/arguments/least_squares.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace dlx::arguments {
namespace {

/// If the shortfalls come to less than 1 in this, no argument has all its numbers within it.
constexpr double largest_number_sought = 256;
constexpr std::uint32_t most_sweeps = 1 << 13;

/// Scales the shortfalls so that the largest is `scale`, rounds them, and cuts them off at `largest`.
struct Rounding {
    double scale;
    double largest;
};

/// The plainest first. Those that end at 1 are level sets, which suffice for matchings and flows.
constexpr std::array<Rounding, 19> roundings{{{0.6, 1},
                                              {1, 1},
                                              {2, 1},
                                              {4, 1},
                                              {16, 1},
                                              {256, 1},
                                              {2, 2},
                                              {3, 3},
                                              {4, 4},
                                              {5, 5},
                                              {6, 6},
                                              {7, 7},
                                              {8, 8},
                                              {10, 10},
                                              {12, 12},
                                              {60, 60},
                                              {840, 840},
                                              {27720, 27720},
                                              {720720, 720720}}};

}  // namespace

LeastSquares::LeastSquares(const System& system) : system_(system), fractions_(system.column_count()) {
    for (const System::Row& row : system.rows()) {
        loads_.push_back({{}, static_cast<double>(row.low), static_cast<double>(row.high)});
        shortfalls_.push_back(row.low);
    }
}

Ticks LeastSquares::work() { return sweeps_ == next_rounding_ ? round() : sweep(); }

void LeastSquares::update_shortfall(std::uint32_t row) {
    const Load& load = loads_[row];
    shortfalls_[row] = std::min(std::max(load.held.now, load.low), load.high) - load.held.now;
}

Ticks LeastSquares::sweep() {
    Ticks ticks = 0;
    if (next_column_ == 0) {
        for (std::uint32_t row = 0; row < loads_.size(); ++row) {
            loads_[row].held.coast(momentum_);
            update_shortfall(row);
        }
        ticks += 50 + 6 * loads_.size();
    }
    std::uint32_t column = next_column_;
    for (const Ticks until = ticks + step_length; column < fractions_.size() && ticks < until; ++column) {
        const auto rows = system_.column(column);
        double pull = 0;
        for (const std::uint32_t row : rows) pull += shortfalls_[row];
        Moving& fraction = fractions_[column];
        fraction.coast(momentum_);
        const double wanted = std::min(std::max(fraction.now + pull / static_cast<double>(rows.size()), 0.0), 1.0);
        const double move = wanted - fraction.now;
        ticks += 10 + 2 * rows.size();
        if (move == 0) continue;
        fraction.now = wanted;
        for (const std::uint32_t row : rows) {
            loads_[row].held.now += move;
            update_shortfall(row);
        }
        ticks += 8 + 3 * rows.size();
    }
    next_column_ = column;
    if (column == fractions_.size()) end_sweep();
    return ticks;
}

void LeastSquares::end_sweep() {
    double total = 0;
    double squares = 0;
    for (const double shortfall : shortfalls_) {
        total += std::abs(shortfall);
        squares += shortfall * shortfall;
    }
    // Momentum that has carried it uphill is dropped.
    since_restart_ = squares > squares_ ? 0 : since_restart_ + 1;
    momentum_ = since_restart_ / (since_restart_ + 3.0);
    squares_ = squares;
    next_column_ = 0;
    if (total * largest_number_sought < 1 || ++sweeps_ > most_sweeps) end();
}

Ticks LeastSquares::round() {
    const auto [scale, largest] = roundings[roundings_tried_];
    if (++roundings_tried_ == roundings.size()) {
        roundings_tried_ = 0;
        next_rounding_ += 2 + next_rounding_ / 2;
    }
    double worst = 0;
    for (const double shortfall : shortfalls_) worst = std::max(worst, std::abs(shortfall));
    Numbers numbers(loads_.size());
    double margin = 0;
    for (std::size_t row = 0; row < numbers.size(); ++row) {
        const double scaled = std::clamp(shortfalls_[row] * (scale / worst), -largest, largest);
        numbers[row] = static_cast<std::int32_t>(scaled + std::copysign(0.5, scaled));
        margin += numbers[row] * (numbers[row] > 0 ? loads_[row].low : loads_[row].high);
    }
    Ticks ticks = 50 + 6 * numbers.size();
    for (std::uint32_t column = 0; column < fractions_.size() && margin > 0; ++column) {
        margin -= static_cast<double>(std::max<std::int64_t>(system_.sum(column, numbers), 0));
        ticks += 5 + system_.column(column).size();
    }
    if (margin > 0) end(system_.argument(numbers, 0));
    return ticks;
}

}  // namespace dlx::arguments
