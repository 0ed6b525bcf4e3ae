#include "techniques/relaxation/optimal_relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "engine/residual.hpp"
#include "techniques/relaxation/dual_simplex.hpp"
#include "techniques/relaxation/formulation.hpp"

namespace dlx::detail {
namespace {

/// Moves out of reach the bounds that follow from others. One of them could take a price that belongs to an item, and
/// options that are yet to come would not feel it.
void loosen_implied_bounds(const Problem& problem, lp::Formulation& formulation) {
    lp::Program& program = formulation.program;
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        const lp::Variable column = formulation.columns[option];
        if (column == lp::no_variable) continue;
        bool is_capped = false, is_wanted_again = program.costs[column] < 0;
        for (const auto [item, colour] : problem.uses(Option{option})) {
            is_capped = is_capped || problem.multiplicity(item).high == 1;
            is_wanted_again = is_wanted_again || problem.multiplicity(item).low > 1;
        }
        if (is_capped || !is_wanted_again) program.bounds[column].high = 2;
    }
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        if (formulation.sums[item] == lp::no_variable) continue;
        lp::Interval& sum = program.bounds[formulation.sums[item]];
        const std::int64_t beyond = 2 * std::int64_t{sum.high} + 1;
        sum.high = static_cast<std::int32_t>(std::min<std::int64_t>(problem.multiplicity(Item{item}).high, beyond));
        if (sum.low == 0) sum.low = -1;
    }
}

Status run_simplex(lp::DualSimplex& simplex, const lp::Program& program, const lp::Basis& basis, const Budget& budget) {
    using Simplex = lp::DualSimplex;
    constexpr Ticks slice = 1'000'000;
    double dearest = 1;
    for (const Cost cost : program.costs) dearest += 2 * (std::abs(static_cast<double>(cost)) + 1);
    for (const Simplex::Costs costs : {Simplex::Costs::perturbed, Simplex::Costs::exact}) {
        simplex.load(program, program.bounds, costs == Simplex::Costs::exact ? simplex.basis() : basis, costs);
        Simplex::Status status = Simplex::Status::unfinished;
        while (status == Simplex::Status::unfinished && !budget.expired()) status = simplex.solve(dearest, slice);
        if (status == Simplex::Status::unfinished) return Status::stopped;
        if (status == Simplex::Status::beyond_limit) return Status::no_solution;
    }
    return Status::solved;
}

}  // namespace

OptimalRelaxation::Answer OptimalRelaxation::solve(const Problem& problem, bool maximize, const Budget& budget) {
    lp::Formulation formulation = lp::formulate(problem, {problem, maximize}, whole(problem));
    const auto& [program, columns, sums, offset] = formulation;
    loosen_implied_bounds(problem, formulation);
    formulation.program.index_columns();

    lp::Basis basis;
    for (const Option option : basic_options_) {
        if (index(option) < columns.size()) basis.push_back({columns[index(option)]});
    }
    for (const Item item : basic_items_) {
        if (index(item) < sums.size()) basis.push_back({sums[index(item)]});
    }
    std::erase_if(basis, [](lp::Basic basic) { return basic.variable == lp::no_variable; });

    lp::DualSimplex simplex;
    Answer answer;
    answer.status = run_simplex(simplex, program, basis, budget);
    answer.iterations = simplex.iterations();
    const double sign = maximize ? -1 : 1;
    answer.cost = sign * simplex.objective();
    std::vector<double> prices, values;
    simplex.read_prices(prices);
    simplex.read_values(values);
    std::vector<bool> is_basic(program.bounds.size());
    for (const lp::Basic basic : simplex.basis()) is_basic[basic.variable] = true;

    basic_items_.clear();
    for (std::uint32_t item = 0; item < sums.size(); ++item) {
        const bool has_row = sums[item] != lp::no_variable;
        answer.prices.push_back(has_row ? sign * prices[sums[item] - program.column_count()] : 0);
        if (!has_row || is_basic[sums[item]]) basic_items_.push_back(Item{item});
    }
    basic_options_.clear();
    for (std::uint32_t option = 0; option < columns.size(); ++option) {
        const lp::Variable column = columns[option];
        double& reduced = answer.reduced_costs.emplace_back(static_cast<double>(problem.cost(Option{option})));
        answer.values.push_back(column != lp::no_variable ? std::clamp(values[column], 0.0, 1.0) : 0);
        if (column == lp::no_variable) continue;
        for (const auto [row, coefficient] : program.columns[column]) reduced -= sign * prices[row] * coefficient;
        if (is_basic[column]) basic_options_.push_back(Option{option});
    }
    return answer;
}

}  // namespace dlx::detail
