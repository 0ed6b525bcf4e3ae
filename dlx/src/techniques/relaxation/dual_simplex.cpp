#include "techniques/relaxation/dual_simplex.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dlx::detail::lp {
namespace {

constexpr double primal_tolerance = 1e-7;
/// In cost units: how far a reduced cost may stray to the wrong side in a step, and before its variable changes sides.
constexpr double dual_tolerance = 1e-8;
constexpr double flip_tolerance = 1e-7;
constexpr double least_rate = 1e-8;
constexpr double least_weight = 1e-4, most_weight = 1e20;
constexpr std::size_t most_updates = 200;

}  // namespace

DualSimplex::Status DualSimplex::solve(double limit, Ticks work) {
    const Ticks start = work_;
    ray_length_ = 0;
    if (now_.has_stale_values) compute_values();
    for (;;) {
        if (now_.objective > limit) return Status::beyond_limit;
        const std::uint32_t place = choose_leaving();
        if (place == absent) return Status::optimal;
        if (work_ - start > work) return Status::unfinished;
        if (!iterate(place, limit)) return Status::beyond_limit;
        // The mean cost of an iteration is least when updates have cost as much as fresh factors do.
        if (now_.upkeep > factorising_work_ || now_.factors.updates() >= most_updates) refresh();
    }
}

void DualSimplex::refresh() {
    factorise();
    compute_reduced_costs();
    compute_values();
    factorising_work_ += 2 * columns_.entries.size() + 10 * variables_.size();
    work_ += factorising_work_;
}

void DualSimplex::factorise() {
    const std::size_t size = scales_.size();
    for (factorising_work_ = 0;; mend_basis()) {
        markowitz_.reset(size);
        for (std::uint32_t place = 0; place < size; ++place) {
            if (now_.basic[place] == absent) continue;
            for (const auto [row, value] : columns_[now_.basic[place]]) markowitz_.set(row, place, value);
        }
        factorising_work_ += markowitz_.eliminate();
        if (markowitz_.pivots.size() == size) break;
    }
    now_.factors.assign(markowitz_);
    now_.upkeep = 0;
}

/// The sums of the rows that got no pivot take the places of the columns that got none.
void DualSimplex::mend_basis() {
    std::vector<bool> row_has_pivot(scales_.size()), place_has_pivot(scales_.size());
    for (const Markowitz::Pivot& pivot : markowitz_.pivots)
        row_has_pivot[pivot.row] = place_has_pivot[pivot.column] = true;
    for (std::uint32_t place = 0, row = 0; place < scales_.size(); ++place) {
        if (place_has_pivot[place]) continue;
        while (row_has_pivot[row]) ++row;
        now_.basic[place] = static_cast<std::uint32_t>(first_sum_ + row++);
        now_.weights[place] = 1;
    }
    std::ranges::fill(now_.places, absent);
    for (std::uint32_t place = 0; place < scales_.size(); ++place) now_.places[now_.basic[place]] = place;
}

void DualSimplex::compute_prices() {
    by_row_.resize(scales_.size());
    for (std::size_t place = 0; place < by_row_.size(); ++place) by_row_[place] = now_.costs[now_.basic[place]];
    now_.factors.solve_transposed(by_row_);
}

void DualSimplex::compute_reduced_costs() {
    compute_prices();
    now_.reduced.assign(variables_.size(), 0);
    for (std::uint32_t variable = 0; variable < variables_.size(); ++variable) {
        float& side = now_.sides[variable];
        if (now_.places[variable] != absent || now_.lower[variable] == now_.upper[variable]) {
            side = 0;
            continue;
        }
        double reduced = now_.costs[variable];
        for (const auto [row, value] : columns_[variable]) reduced -= by_row_[row] * value;
        if (side == 0 || std::abs(reduced) > flip_tolerance * cost_unit_) side = reduced < 0 ? -1 : 1;
        now_.reduced[variable] = reduced;
    }
}

void DualSimplex::add_column(std::uint32_t variable, double times, std::span<double> sums) const {
    for (const auto [row, value] : columns_[variable]) sums[row] += times * value;
}

void DualSimplex::compute_values() {
    now_.values.resize(scales_.size());
    now_.lows.resize(scales_.size());
    now_.highs.resize(scales_.size());
    for (std::size_t row = 0; row < scales_.size(); ++row) now_.values[row] = -constants_[row];
    now_.objective = constant_cost_;
    for (std::uint32_t variable = 0; variable < variables_.size(); ++variable) {
        const double value = resting_value(variable);
        if (value == 0 || now_.places[variable] != absent) continue;
        add_column(variable, -value, now_.values);
        now_.objective += value * now_.costs[variable];
    }
    now_.factors.solve(now_.values);
    for (std::size_t place = 0; place < scales_.size(); ++place) {
        const std::uint32_t variable = now_.basic[place];
        now_.lows[place] = now_.lower[variable];
        now_.highs[place] = now_.upper[variable];
        now_.objective += now_.values[place] * now_.costs[variable];
    }
    now_.has_stale_values = false;
    work_ += 2 * variables_.size() + now_.factors.first_entries();
}

std::uint32_t DualSimplex::choose_leaving() const {
    std::uint32_t best = absent;
    double best_score = 0;
    for (std::uint32_t place = 0; place < now_.values.size(); ++place) {
        const double value = now_.values[place];
        const double outside = std::max(now_.lows[place] - value, value - now_.highs[place]);
        // The product is negative inside the bounds, which spares a branch that could not be predicted.
        if (outside * std::abs(outside) <= best_score * now_.weights[place] || !(outside > primal_tolerance)) continue;
        best = place;
        best_score = outside * outside / now_.weights[place];
    }
    return best;
}

/// Takes a variable out of the basis, to the bound that it breaks. False if nothing can take its place.
bool DualSimplex::iterate(std::uint32_t place, double limit) {
    ++iterations_;
    const double value = now_.values[place];
    const double direction = value > now_.highs[place] ? 1 : -1;
    const double slope = direction > 0 ? value - now_.highs[place] : now_.lows[place] - value;
    compute_pivot_row(place);
    list_breakpoints(direction, slope);
    const std::size_t chosen = choose_entering(slope);
    const bool is_fresh = now_.factors.updates() == 0;
    const auto try_afresh = [&] {
        std::ranges::fill(pivot_row_, 0);
        refresh();
        return true;
    };
    if (chosen == passed_.size()) {
        double left = slope;
        for (const auto [step, rate, variable] : passed_) left -= rate * (now_.upper[variable] - now_.lower[variable]);
        constexpr double clear_slope = 1e-4;
        if (left < clear_slope && !is_fresh) return try_afresh();
        const double last = passed_.empty() ? 0 : passed_.back().step;
        ray_length_ = direction * (last + 2 * (limit - now_.objective + cost_unit_) / left);
        std::ranges::fill(pivot_row_, 0);
        return false;
    }

    const auto [step, rate, entering] = passed_[chosen];
    for (std::size_t row = 0; row < solved_.size(); ++row) solved_[row] = Twin{0, inverse_row_[row]};
    for (const auto [row, coefficient] : columns_[entering]) solved_[row][0] = coefficient;
    now_.factors.solve(solved_);
    // The pivot was computed twice, by row and by column.
    constexpr double agreement = 1e-6;
    if (std::abs(solved_[place][0] - pivot_row_[entering]) > agreement * rate && !is_fresh) return try_afresh();

    now_.objective += step * slope;
    flip(std::span(passed_).first(chosen), step);
    // A reduced cost that had strayed is put right by shifting the cost, since a step back would lose ground.
    if (step == 0) now_.costs[entering] -= now_.reduced[entering];
    double* const reduced = now_.reduced.data();
    double* const rates = pivot_row_.data();
    const double signed_step = direction * step;
    for (std::size_t variable = 0, count = variables_.size(); variable < count; ++variable) {
        reduced[variable] -= signed_step * rates[variable];
        rates[variable] = 0;
    }
    reduced[now_.basic[place]] = -signed_step;
    reduced[entering] = 0;
    exchange(place, entering, direction);
    return true;
}

void DualSimplex::compute_pivot_row(std::uint32_t place) {
    constexpr double negligible = 1e-11;
    now_.factors.inverse_row(place, inverse_row_);
    std::size_t count = 0;
    for (std::uint32_t row = 0; row < inverse_row_.size(); ++row) {
        candidates_[count] = row;
        count += std::abs(inverse_row_[row]) > negligible ? 1 : 0;
    }
    double* const rates = pivot_row_.data();
    double weight = 0;
    std::size_t entries = 0;
    for (const std::uint32_t row : std::span(candidates_).first(count)) {
        const double times = inverse_row_[row];
        weight += times * times;
        entries += rows_[row].size();
        for (const auto [variable, value] : rows_[row]) rates[variable] += times * value;
    }
    now_.weights[place] = std::clamp(weight, least_weight, most_weight);
    const std::size_t added = 2 * now_.factors.added_entries();
    now_.upkeep += added;
    work_ += entries + 2 * variables_.size() + 16 * scales_.size() + 2 * now_.factors.first_entries() + added;
}

/// Leaves out those beyond one that would use up the whole slope by itself.
void DualSimplex::list_breakpoints(double direction, double slope) {
    const float* const sides = now_.sides.data();
    const double* const rates = pivot_row_.data();
    std::uint32_t* const candidates = candidates_.data();
    std::size_t count = 0;
    for (std::uint32_t variable = 0, end = static_cast<std::uint32_t>(variables_.size()); variable < end; ++variable) {
        candidates[count] = variable;
        count += direction * rates[variable] * sides[variable] > least_rate ? 1 : 0;
    }
    breakpoints_.clear();
    const double tolerance = dual_tolerance * cost_unit_;
    double farthest = std::numeric_limits<double>::max();
    for (const std::uint32_t variable : std::span(candidates, count)) {
        const double rate = std::abs(rates[variable]);
        const double room = now_.reduced[variable] * sides[variable];
        if (room > farthest * rate) continue;
        const double step = std::max(room, 0.0) / rate;
        breakpoints_.push_back({step, rate, variable});
        if (rate * (now_.upper[variable] - now_.lower[variable]) >= slope)
            farthest = std::min(farthest, step + tolerance / rate);
    }
    work_ += 2 * count + 8 * breakpoints_.size();
    std::erase_if(breakpoints_, [&](const Breakpoint& point) { return point.step > farthest; });
}

/// Passes breakpoints for as long as the objective rises, and returns the place among them of a late one with a large
/// pivot. Those before it are to be flipped. It returns their number if the objective rises for ever.
std::size_t DualSimplex::choose_entering(double slope) {
    const auto later = [](const Breakpoint& one, const Breakpoint& other) { return one.step > other.step; };
    const auto take_next = [&] {
        std::ranges::pop_heap(breakpoints_, later);
        const Breakpoint next = breakpoints_.back();
        breakpoints_.pop_back();
        return next;
    };
    std::ranges::make_heap(breakpoints_, later);
    passed_.clear();
    double largest = 0;
    do {
        if (breakpoints_.empty()) return passed_.size();
        const auto [step, rate, variable] = passed_.emplace_back(take_next());
        slope -= rate * (now_.upper[variable] - now_.lower[variable]);
        largest = std::max(largest, rate);
    } while (slope > primal_tolerance / 2);

    // Harris's rule: a larger pivot just beyond the last is worth a slight infeasibility.
    const double tolerance = dual_tolerance * cost_unit_;
    Breakpoint& last = passed_.back();
    for (double reach = last.step + tolerance / last.rate; !breakpoints_.empty() && breakpoints_[0].step <= reach;) {
        const Breakpoint next = take_next();
        reach = std::min(reach, next.step + tolerance / next.rate);
        if (next.rate > last.rate) last = next;
    }
    constexpr double large_enough = 0.1;
    std::size_t chosen = passed_.size() - 1;
    while (passed_[chosen].rate < large_enough * largest) --chosen;
    return chosen;
}

void DualSimplex::flip(std::span<const Breakpoint> passed, double step) {
    if (passed.empty()) return;
    by_row_.assign(scales_.size(), 0);
    for (const Breakpoint& point : passed) {
        const double range = now_.upper[point.variable] - now_.lower[point.variable];
        float& side = now_.sides[point.variable];
        add_column(point.variable, side * range, by_row_);
        side = -side;
        now_.objective -= (step - point.step) * point.rate * range;
    }
    now_.factors.solve(by_row_);
    for (std::size_t place = 0; place < by_row_.size(); ++place) now_.values[place] -= by_row_[place];
    work_ += 5 * scales_.size() + now_.factors.first_entries() + now_.factors.added_entries();
}

void DualSimplex::exchange(std::uint32_t place, std::uint32_t entering, double direction) {
    const double pivot = solved_[place][0];
    const double change = (now_.values[place] - (direction > 0 ? now_.highs[place] : now_.lows[place])) / pivot;
    const double weight = now_.weights[place] / (pivot * pivot);
    const double twice_inverse = 2 / pivot;
    double* const values = now_.values.data();
    double* const weights = now_.weights.data();
    for (std::size_t other = 0, count = solved_.size(); other < count; ++other) {
        const Twin both = solved_[other];
        values[other] -= change * both[0];
        const double updated = weights[other] + both[0] * (both[0] * weight - twice_inverse * both[1]);
        weights[other] = std::min(std::max(updated, least_weight), most_weight);
    }
    const std::uint32_t leaving = now_.basic[place];
    values[place] = resting_value(entering) + change;
    weights[place] = std::clamp(weight, least_weight, most_weight);
    now_.lows[place] = now_.lower[entering];
    now_.highs[place] = now_.upper[entering];
    now_.basic[place] = entering;
    now_.places[entering] = place;
    now_.places[leaving] = absent;
    now_.sides[entering] = 0;
    now_.sides[leaving] = now_.lower[leaving] == now_.upper[leaving] ? 0 : static_cast<float>(-direction);
    now_.factors.update(place, pivot);
}

}  // namespace dlx::detail::lp
