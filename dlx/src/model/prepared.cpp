#include "model/prepared.hpp"

#include <algorithm>
#include <utility>

#include "model/constraints/constraints.hpp"
#include "model/implied_sums.hpp"

namespace dlx::modelling {
namespace {

/// Clauses and options say little about a longer sum, unless its terms differ.
constexpr std::size_t most_terms_lowered = 4;

}  // namespace

Prepared::Prepared(const Record& model, const std::vector<SharedCondition>& stated) : record(model) {
    const Domains& domains = record.domains;
    for (const Domain& domain : domains) starts.push_back(starts.back() + domain.size());
    std::vector<Vars> different;
    for (const SharedCondition& condition : stated) {
        if (condition && condition->is_group()) different.push_back(condition->scope);
    }
    groups = Groups(std::move(different), domains);

    const std::vector<std::vector<Vars>> layers = groups.layers(domains);
    for (const std::vector<Vars>& layer : layers) houses.insert(houses.end(), layer.begin(), layer.end());

    std::vector<Equation> equations;
    Vars summed;
    const auto restate = [&](const Equation& equation) {
        return split_sum(groups.parts_of(equation.left), groups.parts_of(equation.right), equation.excess, domains,
                         equation.heavy);
    };
    for (std::size_t number = 0; number < stated.size(); ++number) {
        if (!stated[number]) continue;
        const Equation* const equation = stated[number]->equation();
        if (equation != nullptr) {
            if (equation->heavy.empty()) equations.push_back(*equation);
            summed.insert(summed.end(), stated[number]->scope.begin(), stated[number]->scope.end());
        }
        conditions.push_back(equation != nullptr ? restate(*equation) : stated[number]);
        origins.push_back(number);
    }
    summed_count = sorted_set(std::move(summed)).size();
    if (!equations.empty()) {
        for (const Equation& equation : innies_and_outies(equations, layers, groups, domains))
            conditions.push_back(restate(equation));
        for (const SplitSum& sum : combined_sums(equations, layers, groups, domains))
            conditions.push_back(split_sum(sum.parts, {}, sum.total, domains));
    }
    const auto is_lowered = [](const SharedCondition& implied) {
        return implied->is_group() || implied->scope.size() <= most_terms_lowered;
    };
    lowered_count = std::stable_partition(conditions.begin() + std::ssize(origins), conditions.end(), is_lowered) -
                    conditions.begin();
}

Problem Prepared::skeleton() const {
    Problem problem;
    for (const Domain& domain : record.domains) {
        const Item item = problem.add_primary();
        for (std::size_t rank = 0; rank < domain.size(); ++rank) problem.add_option({item});
    }
    return problem;
}

Var Prepared::var_of(Option option) const {
    return std::ranges::upper_bound(starts, index(option)) - starts.begin() - 1;
}

Value Prepared::value_of(Option option) const {
    const Var var = var_of(option);
    return record.domains[var].values[index(option) - starts[var]];
}

Assignment Prepared::decode(std::span<const Option> solution) const {
    Assignment values(record.domains.size());
    for (const Option option : solution) {
        if (index(option) < starts.back()) values[var_of(option)] = value_of(option);
    }
    return values;
}

Solution Prepared::encode(Values values) const {
    Solution solution;
    for (Var var = 0; var < values.size(); ++var)
        solution.push_back(option_at(var, record.domains[var].rank_of(values[var])));
    return solution;
}

bool Prepared::suits_masks() const {
    return std::ranges::count(conditions, Leaning::masks, &Condition::leaning) >
           std::ranges::count(conditions, Leaning::clauses, &Condition::leaning);
}

bool Prepared::has_small_houses() const {
    constexpr std::size_t largest = 16;
    std::size_t places = 0;
    for (const Vars& house : houses) {
        if (house.size() > largest) return false;
        places += house.size();
    }
    return 2 * places > record.domains.size();
}

std::size_t Prepared::lowered_size() const {
    std::size_t size = starts.back();
    for (std::size_t at = 0; at < lowered_count; ++at) size += conditions[at]->size();
    return size;
}

}  // namespace dlx::modelling
