// How a program gets into the dual simplex method, and how its solution gets out.

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "common/hash.hpp"
#include "techniques/relaxation/dual_simplex.hpp"

namespace dlx::detail::lp {
namespace {

/// In cost units. It breaks ties, and takes far less than 1 off a bound.
constexpr double perturbation = 4e-6;
/// Typical costs up to this size have a unit of 1.
constexpr double ordinary_cost = 2000;

double cost_unit_of(std::span<const Cost> costs) {
    constexpr std::size_t samples = 64;
    std::vector<double> sizes;
    for (std::size_t at = 0; at < costs.size(); at += 1 + costs.size() / samples)
        sizes.push_back(std::abs(static_cast<double>(costs[at])));
    if (sizes.empty()) return 1;
    const auto median = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, median);
    return std::max(1.0, *median / ordinary_cost);
}

/// From 1 to 2, and always the same, so that a basis stays optimal from one load to the next.
double jitter(Variable variable) {
    constexpr std::uint64_t steps = 1 << 20;
    return 1 + static_cast<double>(mix(variable + 1) % steps) / steps;
}

}  // namespace

void DualSimplex::load(const Program& program, std::span<const Interval> bounds, const Basis& basis, Costs costs) {
    std::vector<float> weights(bounds.size());  // 0 unless basic.
    for (const auto [variable, weight] : basis) weights[variable] = weight;
    program_columns_ = program.column_count();
    numbers_.assign(bounds.size(), absent);
    fixed_values_.assign(bounds.size(), 0);
    variables_.clear();
    constant_cost_ = 0;
    for (Variable column = 0; column < program_columns_; ++column) {
        if (!bounds[column].is_fixed() || weights[column] > 0) {
            numbers_[column] = static_cast<std::uint32_t>(variables_.size());
            variables_.push_back(column);
        } else if (bounds[column].low != 0) {
            fixed_values_[column] = bounds[column].low;
            constant_cost_ += static_cast<double>(program.costs[column]) * bounds[column].low;
        }
    }
    first_sum_ = variables_.size();
    choose_rows(program, bounds, weights);
    copy_matrix(program, bounds, weights);
    copy_costs(program, costs);
    pivot_row_.assign(variables_.size(), 0);
    candidates_.resize(variables_.size() + 1);
    inverse_row_.resize(scales_.size());
    solved_.resize(scales_.size());
    ray_length_ = 0;
    refresh();
    work_ += 8 * bounds.size() + 10 * columns_.entries.size();
}

void DualSimplex::choose_rows(const Program& program, std::span<const Interval> bounds,
                              std::span<const float> weights) {
    struct Reach {
        double least = 0, most = 0, constant = 0;
        std::uint32_t largest = 1;
    };
    std::vector<Reach> reaches(program.rows.size());
    for (Variable column = 0; column < program_columns_; ++column) {
        const auto [low, high] = bounds[column];
        if (high == 0) continue;
        for (const auto [row, coefficient] : program.columns[column]) {
            Reach& reach = reaches[row];
            const double times = coefficient;
            reach.least += times * (coefficient > 0 ? low : high);
            reach.most += times * (coefficient > 0 ? high : low);
            reach.constant += times * fixed_values_[column];
            reach.largest = std::max<std::uint32_t>(reach.largest, std::abs(coefficient));
        }
    }
    idle_sums_.clear();
    scales_.clear();
    constants_.clear();
    for (std::size_t row = 0; row < reaches.size(); ++row) {
        const Variable sum = program.sum_of(row);
        const Reach& reach = reaches[row];
        if (weights[sum] > 0 && reach.least >= bounds[sum].low && reach.most <= bounds[sum].high) {
            idle_sums_.push_back(sum);
            continue;
        }
        numbers_[sum] = static_cast<std::uint32_t>(variables_.size());
        variables_.push_back(sum);
        scales_.push_back(1.0 / std::bit_floor(reach.largest));
        constants_.push_back(scales_.back() * reach.constant);
    }
}

void DualSimplex::copy_matrix(const Program& program, std::span<const Interval> bounds,
                              std::span<const float> weights) {
    const std::size_t row_count = scales_.size();
    columns_.ends.assign(1, 0);
    columns_.entries.clear();
    now_.lower.clear();
    now_.upper.clear();
    now_.basic.clear();
    now_.weights.clear();
    now_.places.assign(variables_.size(), absent);
    now_.sides.assign(variables_.size(), 0);
    for (std::uint32_t number = 0; number < variables_.size(); ++number) {
        const Variable variable = variables_[number];
        const bool is_sum = number >= first_sum_;
        if (is_sum) columns_.entries.push_back({static_cast<std::uint32_t>(number - first_sum_), -1});
        for (const auto [row, coefficient] : is_sum ? std::span<const Term>() : program.columns[variable]) {
            const std::uint32_t sum = numbers_[program.sum_of(row)];
            if (sum == absent) continue;
            const auto kept = static_cast<std::uint32_t>(sum - first_sum_);
            columns_.entries.push_back({kept, static_cast<float>(coefficient * scales_[kept])});
        }
        columns_.ends.push_back(static_cast<std::uint32_t>(columns_.entries.size()));
        const double scale = is_sum ? scales_[number - first_sum_] : 1;
        now_.lower.push_back(scale * bounds[variable].low);
        now_.upper.push_back(scale * bounds[variable].high);
        if (weights[variable] == 0 || now_.basic.size() == row_count) continue;
        now_.places[number] = static_cast<std::uint32_t>(now_.basic.size());
        now_.basic.push_back(number);
        now_.weights.push_back(weights[variable]);
    }
    now_.basic.resize(row_count, absent);
    now_.weights.resize(row_count, 1);

    rows_.ends.assign(row_count + 2, 0);
    for (const Coefficient& entry : columns_.entries) ++rows_.ends[entry.index + 2];
    std::partial_sum(rows_.ends.begin(), rows_.ends.end(), rows_.ends.begin());
    rows_.entries.resize(columns_.entries.size());
    for (std::uint32_t number = 0; number < variables_.size(); ++number) {
        for (const auto [row, value] : columns_[number]) rows_.entries[rows_.ends[row + 1]++] = {number, value};
    }
}

void DualSimplex::copy_costs(const Program& program, Costs costs) {
    cost_unit_ = cost_unit_of(program.costs);
    const double size = costs == Costs::perturbed ? perturbation * cost_unit_ : 0;
    now_.costs.assign(variables_.size(), 0);
    for (std::size_t number = 0; number < first_sum_; ++number) {
        const Variable column = variables_[number];
        now_.costs[number] = static_cast<double>(program.costs[column]) + size * jitter(column);
    }
}

bool DualSimplex::tighten(Variable variable, Interval bounds) {
    const std::uint32_t number = numbers_[variable];
    if (number == absent) return false;
    const double scale = number < first_sum_ ? 1 : scales_[number - first_sum_];
    now_.lower[number] = scale * bounds.low;
    now_.upper[number] = scale * bounds.high;
    if (bounds.is_fixed()) now_.sides[number] = 0;
    now_.has_stale_values = true;
    return true;
}

void DualSimplex::mark() {
    // Or each trial from here would soon pay for fresh factors.
    if (4 * now_.upkeep > factorising_work_) refresh();
    marked_ = now_;
}

void DualSimplex::rewind() {
    now_ = marked_;
    ray_length_ = 0;
    work_ += 3 * variables_.size() + 2 * now_.factors.first_entries();
}

Basis DualSimplex::basis() const {
    Basis basis;
    basis.reserve(now_.basic.size() + idle_sums_.size());
    for (std::size_t place = 0; place < now_.basic.size(); ++place)
        basis.push_back({variables_[now_.basic[place]], static_cast<float>(now_.weights[place])});
    for (const Variable sum : idle_sums_) basis.push_back({sum});
    return basis;
}

void DualSimplex::read_values(std::vector<double>& values) const {
    values = fixed_values_;
    for (std::uint32_t number = 0; number < variables_.size(); ++number) {
        const std::uint32_t place = now_.places[number];
        const double value = place != absent ? now_.values[place] : resting_value(number);
        values[variables_[number]] = number < first_sum_ ? value : value / scales_[number - first_sum_];
    }
}

void DualSimplex::read_prices(std::vector<double>& prices) {
    compute_prices();
    prices.assign(numbers_.size() - program_columns_, 0);
    for (std::size_t row = 0; row < scales_.size(); ++row) {
        const double price = by_row_[row] + (ray_length_ != 0 ? ray_length_ * inverse_row_[row] : 0);
        prices[variables_[first_sum_ + row] - program_columns_] = price * scales_[row];
    }
}

bool DualSimplex::read_multipliers(Variable variable, std::vector<double>& multipliers) {
    const std::uint32_t number = numbers_[variable];
    if (number == absent || now_.places[number] == absent) return false;
    now_.factors.inverse_row(now_.places[number], inverse_row_);
    const double scale = number < first_sum_ ? 1 : scales_[number - first_sum_];
    multipliers.assign(numbers_.size() - program_columns_, 0);
    for (std::size_t row = 0; row < scales_.size(); ++row)
        multipliers[variables_[first_sum_ + row] - program_columns_] = inverse_row_[row] * scales_[row] / scale;
    work_ += 4 * multipliers.size() + now_.factors.first_entries();
    return true;
}

}  // namespace dlx::detail::lp
