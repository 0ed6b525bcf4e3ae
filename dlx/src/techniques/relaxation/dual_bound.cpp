#include "techniques/relaxation/dual_bound.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dlx::detail {
namespace {

/// Twice the relative error of one operation. The factor to gap covers the arithmetic on the errors themselves.
constexpr double epsilon = std::numeric_limits<double>::epsilon();

}  // namespace

// A sum of n terms is off by at most n roundings of the sum of their magnitudes.
DualBound::DualBound(Relaxation& relaxation) {
    const double* const prices = relaxation.prices.data();
    double total = 0;
    double magnitude = 0;
    double dearest = 0;
    for (std::size_t number = 0; number < relaxation.rows.size(); ++number) {
        const Relaxation::Row& row = relaxation.rows[number];
        const double term = prices[number] * (prices[number] > 0 ? row.low : row.high);
        total += term;
        magnitude += std::abs(term);
        dearest = std::max(dearest, std::abs(prices[number]));
    }

    double negative = 0;
    std::uint32_t longest = 0;
    for (Relaxation::Column& column : relaxation.columns) {
        // The cost's own part of the error comes off here, so that one huge cost does not blur all the others.
        const std::uint32_t length = column.end - column.begin;
        double reduced = column.cost - std::abs(column.cost) * ((length + 3) * epsilon);
        for (const std::uint32_t row : relaxation.rows_of(column)) reduced -= prices[row];
        column.reduced = reduced;
        negative += reduced - std::abs(reduced);  // Twice the negative part, without a branch.
        longest = std::max(longest, length);
    }
    negative /= 2;

    const auto columns = static_cast<double>(relaxation.columns.size());
    const auto terms = columns + static_cast<double>(relaxation.rows.size());
    error_ = (longest + 2.0) * epsilon * longest * dearest;
    const double bound = total + negative - (columns * error_ + (terms + 4) * epsilon * (magnitude - negative));
    if (std::isfinite(bound)) {
        bound_ = bound;
    } else {
        error_ = std::numeric_limits<double>::infinity();
    }
}

// No column is negative, so it is safe to take each reduced cost too low.
DualBound::DualBound(const lp::Program& program, std::span<const lp::Interval> bounds, std::span<const double> prices,
                     std::vector<double>& reduced) {
    reduced.assign(bounds.size(), 0);
    for (std::size_t column = 0; column < program.column_count(); ++column) {
        if (bounds[column].high == 0) continue;
        const std::span<const lp::Term> terms = program.columns[column];
        auto left = static_cast<double>(program.costs[column]);
        double magnitude = std::abs(left);
        for (const auto [row, coefficient] : terms) {
            left -= prices[row] * coefficient;
            magnitude += std::abs(prices[row] * coefficient);
        }
        reduced[column] = left - magnitude * static_cast<double>(terms.size() + 3) * epsilon;
    }
    std::ranges::copy(prices, reduced.end() - std::ssize(prices));

    double total = 0;
    double magnitude = 0;
    for (std::size_t variable = 0; variable < bounds.size(); ++variable) {
        const double term = reduced[variable] * (reduced[variable] > 0 ? bounds[variable].low : bounds[variable].high);
        total += term;
        magnitude += std::abs(term);
    }
    const double bound = total - static_cast<double>(bounds.size() + 4) * epsilon * magnitude;
    if (std::isfinite(bound)) {
        bound_ = bound;
    } else {
        std::ranges::fill(reduced, 0);
    }
}

Cost DualBound::whole_bound(double reduced_cost) const {
    constexpr auto most = static_cast<double>(max_total_cost);
    const double more = std::min(reduced_cost, 2 * most);
    const double sum = more > 0 ? bound_ + more - 2 * epsilon * (std::abs(bound_) + more) : bound_;
    return static_cast<Cost>(std::ceil(std::clamp(sum, -most, most)));
}

double DualBound::gap(Cost cutoff) const {
    const auto limit = static_cast<double>(cutoff);
    return limit - bound_ + 2 * epsilon * (std::abs(limit) + std::abs(bound_));
}

}  // namespace dlx::detail
