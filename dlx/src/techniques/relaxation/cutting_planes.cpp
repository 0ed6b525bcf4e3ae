#include "techniques/relaxation/cutting_planes.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace dlx::detail::lp {

Interval narrowed(Interval bounds, double reduced_cost, double gap) {
    constexpr double margin = 1 + 1e-9;
    const double range = static_cast<double>(bounds.high) - bounds.low;
    if (std::abs(reduced_cost) * range <= margin * gap) return bounds;
    const auto steps = static_cast<std::int32_t>(margin * gap / std::abs(reduced_cost));
    return reduced_cost > 0 ? Interval{bounds.low, bounds.low + steps} : Interval{bounds.high - steps, bounds.high};
}

double simplex_limit(Cost cutoff) {
    constexpr double least_margin = 0.05, relative_margin = 1e-7;
    const auto limit = static_cast<double>(cutoff);
    return limit + least_margin + relative_margin * std::abs(limit);
}

CuttingPlanes::CuttingPlanes(Formulation& formulation)
    : formulation_(formulation),
      program_(formulation.program),
      first_rows_(program_.rows.size()),
      first_entries_(program_.columns.entry_count()) {
    for (std::size_t row = 0; row < first_rows_; ++row) basis_.push_back({program_.sum_of(row)});
    simplex_.load(program_, program_.bounds, basis_);
}

bool CuttingPlanes::advance(Ticks work, Cost cutoff) {
    const DualSimplex::Status status = simplex_.solve(simplex_limit(cutoff), work);
    if (status == DualSimplex::Status::unfinished) return false;
    simplex_.read_prices(prices_);
    simplex_.read_values(values_);
    basis_ = simplex_.basis();
    dual_ = DualBound(program_, program_.bounds, prices_, reduced_);
    if (status != DualSimplex::Status::optimal || dual_.exceeds(cutoff)) return true;
    for (std::size_t column = 0; column < program_.column_count(); ++column)
        program_.bounds[column] = narrowed(program_.bounds[column], reduced_[column], dual_.gap(cutoff));

    Cuts cuts;
    if (is_worth_a_round()) {
        add_clique_cuts(formulation_, values_, cuts);
        add_gomory_cuts(program_, simplex_, values_, cuts);
    }
    remove_slack_cuts();
    const bool has_added = add_best(std::move(cuts.rows));
    program_.index_columns();
    work_ += cuts.work + 10 * program_.columns.entry_count();
    if (has_added) simplex_.load(program_, program_.bounds, basis_);
    return !has_added;
}

bool CuttingPlanes::is_worth_a_round() {
    // The last few rounds must have made a part of all the gain.
    constexpr std::size_t most_rounds = 50, patience = 4;
    constexpr double least_part = 0.03, least_gain = 0.01;
    objectives_.push_back(simplex_.objective());
    if (objectives_.size() == 1) first_work_ = work();
    if (objectives_.size() <= patience) return true;
    const double lately = objectives_.back() - objectives_[objectives_.size() - 1 - patience];
    return objectives_.size() <= most_rounds &&
           lately > least_part * (objectives_.back() - objectives_.front()) + least_gain;
}

void CuttingPlanes::remove_slack_cuts() {
    std::vector<Variable> numbers(program_.bounds.size());
    const Variable first = program_.sum_of(first_rows_);
    std::erase_if(basis_, [&](Basic basic) {
        if (basic.variable >= first) numbers[basic.variable] = no_variable;
        return basic.variable >= first;
    });
    std::size_t kept = first_rows_;
    for (std::size_t row = first_rows_; row < program_.rows.size(); ++row) {
        if (numbers[program_.sum_of(row)] == no_variable) continue;
        std::swap(program_.rows[kept], program_.rows[row]);
        program_.bounds[program_.sum_of(kept++)] = program_.bounds[program_.sum_of(row)];
    }
    program_.rows.resize(kept);
    program_.bounds.resize(program_.sum_of(kept));
}

/// Takes the deepest and shortest cuts that are not much like each other, up to some number of entries.
bool CuttingPlanes::add_best(std::vector<Row> cuts) {
    constexpr double least_depth = 1e-4, most_cosine = 0.9;
    constexpr std::size_t most_cuts = 100, spare_entries = 1000;
    struct Ranked {
        double score, length;
        std::size_t number;
    };
    std::vector<Ranked> ranked;
    for (std::size_t number = 0; number < cuts.size(); ++number) {
        double shortfall = cuts[number].sum.low, squares = 0;
        for (const auto [column, coefficient] : cuts[number].terms) {
            shortfall -= coefficient * values_[column];
            squares += static_cast<double>(coefficient) * coefficient;
        }
        const double length = std::sqrt(squares);
        if (length > 0 && shortfall > least_depth * length)
            ranked.push_back({shortfall / length / std::sqrt(cuts[number].terms.size()), length, number});
    }
    std::ranges::stable_sort(ranked, {}, [](const Ranked& cut) { return -cut.score; });

    std::vector<double> direction(program_.column_count());
    std::vector<Ranked> taken;
    std::size_t entries = 0;
    for (const Ranked& cut : ranked) {
        if (entries > first_entries_ / 2 + spare_entries || taken.size() >= most_cuts) break;
        const std::vector<Term>& terms = cuts[cut.number].terms;
        for (const auto [column, coefficient] : terms) direction[column] = coefficient / cut.length;
        const bool is_new = std::ranges::none_of(taken, [&](const Ranked& other) {
            double product = 0;
            for (const auto [column, coefficient] : cuts[other.number].terms)
                product += direction[column] * coefficient;
            return product > most_cosine * other.length;
        });
        for (const Term term : terms) direction[term.index] = 0;
        work_ += entries;
        if (!is_new) continue;
        taken.push_back(cut);
        entries += terms.size();
    }
    for (const Ranked& cut : taken) {
        basis_.push_back({program_.sum_of(program_.rows.size())});
        program_.add_row(std::move(cuts[cut.number]));
    }
    return !taken.empty();
}

}  // namespace dlx::detail::lp
