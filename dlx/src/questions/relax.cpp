#include "dlx/relax.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "common/budget.hpp"
#include "engine/residual.hpp"
#include "search/root.hpp"
#include "techniques/relaxation/dual_simplex.hpp"
#include "techniques/relaxation/formulation.hpp"

namespace dlx {
namespace detail {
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

/// False if an option is forced that cannot be chosen.
bool fix_columns(const Settings& settings, lp::Formulation& formulation) {
    std::vector<lp::Interval>& bounds = formulation.program.bounds;
    for (const Option option : settings.forbidden) {
        if (const lp::Variable column = formulation.columns[index(option)]; column != lp::no_variable)
            bounds[column] = {0, 0};
    }
    for (const Option option : settings.forced) {
        const lp::Variable column = formulation.columns[index(option)];
        if (column == lp::no_variable || bounds[column].high == 0) return false;
        bounds[column] = {1, 1};
    }
    return true;
}

lp::Basis basic_variables(const Basis& start, const lp::Formulation& formulation) {
    lp::Basis basis;
    for (const Option option : start.options) {
        if (index(option) < formulation.columns.size()) basis.push_back({formulation.columns[index(option)]});
    }
    for (const Item item : start.items) {
        if (index(item) < formulation.sums.size()) basis.push_back({formulation.sums[index(item)]});
    }
    std::erase_if(basis, [](lp::Basic basic) { return basic.variable == lp::no_variable; });
    return basis;
}

Status run_simplex(lp::DualSimplex& simplex, const lp::Program& program, const lp::Basis& basis, const Budget& budget) {
    using Simplex = lp::DualSimplex;
    constexpr Ticks slice = 1'000'000;
    double dearest = 1;
    for (const Cost cost : program.costs) dearest += 2 * (std::abs(static_cast<double>(cost)) + 1);
    for (const Simplex::Costs costs : {Simplex::Costs::perturbed, Simplex::Costs::exact}) {
        simplex.load(program, program.bounds, costs == Simplex::Costs::exact ? simplex.basis() : basis, costs);
        Simplex::Status status = Simplex::Status::unfinished;
        while (status == Simplex::Status::unfinished && !budget.is_spent()) {
            const std::uint64_t before = simplex.iterations();
            status = simplex.solve(dearest, slice);
            budget.charge(simplex.iterations() - before);
        }
        if (status == Simplex::Status::unfinished) return Status::stopped;
        if (status == Simplex::Status::beyond_limit) return Status::no_solution;
    }
    return Status::solved;
}

/// Reads the figures in the caller's sense, whose costs are the program's times `sign`.
void read_relaxed(const Problem& problem, const lp::Formulation& formulation, lp::DualSimplex& simplex, double sign,
                  RelaxResult& result) {
    const lp::Program& program = formulation.program;
    // Adding 0 turns a negative zero into the plain one.
    result.bound = sign * simplex.objective() + 0.0;
    std::vector<double> prices, values;
    simplex.read_prices(prices);
    simplex.read_values(values);
    std::vector<bool> is_basic(program.bounds.size());
    for (const lp::Basic basic : simplex.basis()) is_basic[basic.variable] = true;

    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        const lp::Variable sum = formulation.sums[item];
        result.prices.push_back(sum != lp::no_variable ? sign * prices[sum - program.column_count()] + 0.0 : 0);
        if (sum == lp::no_variable || is_basic[sum]) result.basis.items.push_back(Item{item});
    }
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        const lp::Variable column = formulation.columns[option];
        double& reduced = result.reduced_costs.emplace_back(static_cast<double>(problem.cost(Option{option})));
        result.values.push_back(column != lp::no_variable ? std::clamp(values[column], 0.0, 1.0) : 0);
        if (column == lp::no_variable) continue;
        for (const auto [row, coefficient] : program.columns[column]) reduced -= sign * prices[row] * coefficient;
        if (is_basic[column]) result.basis.options.push_back(Option{option});
    }
}

}  // namespace
}  // namespace detail

RelaxResult relax(const Problem& problem, const RelaxGoal& goal, const Settings& settings) {
    detail::check_whole_search(settings);
    detail::check_options(problem, settings.forced);
    detail::check_options(problem, settings.forbidden);
    const Budget budget(settings);
    detail::lp::Formulation formulation =
        detail::lp::formulate(problem, {problem, goal.maximize}, detail::whole(problem));
    detail::loosen_implied_bounds(problem, formulation);
    formulation.program.index_columns();

    RelaxResult result;
    result.status = Status::no_solution;
    if (detail::fix_columns(settings, formulation)) {
        detail::lp::DualSimplex simplex;
        result.status =
            detail::run_simplex(simplex, formulation.program, detail::basic_variables(goal.start, formulation), budget);
        detail::read_relaxed(problem, formulation, simplex, goal.maximize ? -1 : 1, result);
    }
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx
