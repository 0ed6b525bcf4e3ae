// From a linear program to a problem: each variable is an option, and the figures become integers.

#include "formats/program.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <utility>

#include "common/ignorable.hpp"
#include "formats/linear_rows.hpp"

namespace dlx::formats {
namespace {

using StatedRow = StatedProgram::Row;
using StatedVariable = StatedProgram::Variable;

double roughly(Decimal figure) {
    return static_cast<double>(figure.units) / static_cast<double>(power_of_ten(figure.decimals));
}

/// In the units of so many decimals, rounded if need be. Past `no_limit` it stays there.
Cost in_units(Decimal figure, unsigned decimals) {
    const Cost sign = figure.units < 0 ? -1 : 1;
    if (figure.decimals <= decimals) {
        return std::clamp(figure.with_decimals(decimals).value_or(sign * no_limit.units), -no_limit.units,
                          no_limit.units);
    }
    const Cost unit = power_of_ten(figure.decimals - decimals);
    return (figure.units + sign * (unit / 2)) / unit;
}

unsigned most_decimals(const StatedRow& row) {
    unsigned decimals = std::max(row.low.decimals, row.high.decimals);
    for (const StatedProgram::Term& term : row.terms) decimals = std::max(decimals, term.factor.decimals);
    return decimals;
}

bool fits_in_units(const StatedRow& row, unsigned decimals) {
    Cost room = max_total_cost;
    return std::ranges::all_of(
        row.terms, [&](const auto& term) { return (room -= std::abs(in_units(term.factor, decimals))) >= 0; });
}

/// The costs of the variables, and then the constant. They keep as many decimals as their sum has room for.
std::vector<Cost> whole_costs(const StatedProgram& program, ReadResult& result) {
    constexpr unsigned least_kept = 6;
    const StatedRow& objective = program.objective;
    unsigned decimals = most_decimals(objective);
    while (decimals > least_kept && !fits_in_units(objective, decimals)) --decimals;
    if (!fits_in_units(objective, decimals)) {
        throw ParseError(objective.line, "the costs could overflow: their magnitudes add up to more than " +
                                             Decimal{max_total_cost, decimals}.text());
    }
    if (decimals < most_decimals(objective)) {
        result.warnings.push_back(
            {objective.line, "the costs are rounded to " + std::to_string(decimals) + " decimals"});
    }
    result.problem.set_cost_decimals(decimals);
    result.gives_costs = !objective.terms.empty();
    std::vector<Cost> costs(program.variables.size() + 1);
    for (const auto& [variable, factor] : objective.terms) {
        costs[std::min(variable, costs.size() - 1)] += in_units(factor, decimals);
    }
    return costs;
}

/// Nine, or as many as give the largest figure nine digits. More could overflow beside a large figure.
unsigned decimals_to_keep(const StatedRow& row) {
    constexpr unsigned digits = 9;
    const auto has_digits = [&](unsigned decimals) {
        return std::ranges::any_of(row.terms, [&](const auto& term) {
            return std::abs(in_units(term.factor, decimals)) >= power_of_ten(digits - 1);
        });
    };
    const unsigned most = most_decimals(row);
    unsigned decimals = std::min(most, digits);
    while (decimals < most && !has_digits(decimals)) ++decimals;
    return decimals;
}

/// By how many units a figure may be off. Three times 0.33333333 is meant to be 1, so a long fraction is taken as
/// rounded in its last place.
Cost doubt_about(Decimal figure, unsigned decimals) {
    constexpr unsigned exact_digits = 6;
    if (figure.decimals > decimals) return 1;
    const bool is_long = figure.decimals > exact_digits && std::abs(figure.units) >= power_of_ten(exact_digits);
    return is_long ? power_of_ten(decimals - figure.decimals) : 0;
}

ZeroOneProgram::Row whole_row(const StatedRow& row) {
    const unsigned decimals = decimals_to_keep(row);
    if (!fits_in_units(row, decimals)) {
        throw ParseError(row.line, "the row " + quote(row.name) +
                                       " could overflow: its magnitudes add up to more than " +
                                       Decimal{max_total_cost, decimals}.text());
    }
    Cost doubt = std::max(doubt_about(row.low, decimals), doubt_about(row.high, decimals));
    Cost constant = 0;
    std::vector<StatedProgram::Term> sorted = row.terms;
    std::ranges::stable_sort(sorted, {}, &StatedProgram::Term::variable);
    std::vector<ZeroOneProgram::Term> terms;
    for (const auto& [variable, factor] : sorted) {
        doubt += doubt_about(factor, decimals);
        if (variable == StatedProgram::constant) {
            constant += in_units(factor, decimals);
            continue;
        }
        if (terms.empty() || index(terms.back().option) != variable)
            terms.push_back({static_cast<Option>(variable), 0});
        terms.back().weight += in_units(factor, decimals);
    }
    const auto limit = [&](Decimal stated, Cost yielded) {
        const Cost units = in_units(stated, decimals);
        if (std::abs(units) == no_limit.units) return units;
        return std::clamp(units - constant + yielded, -no_limit.units, no_limit.units);
    };
    return {row.name, std::move(terms), limit(row.low, -doubt), limit(row.high, doubt)};
}

/// The least and the greatest value of a variable.
struct ValueRange {
    double low;
    double high;
};

ValueRange within_bounds(const StatedVariable& variable) {
    ValueRange range{roughly(variable.low), roughly(variable.high)};
    if (variable.is_binary) range = {std::max(range.low, 0.0), std::min(range.high, 1.0)};
    if (variable.is_binary || variable.is_integer) range = {std::ceil(range.low), std::floor(range.high)};
    return range;
}

std::optional<std::string> fault_of(const StatedVariable& variable, ValueRange range) {
    const bool is_whole = variable.is_integer || variable.is_binary;
    if (range.low > range.high) return "has bounds that leave it no value";
    if (range.low == range.high) {
        return range.low == 0 || range.low == 1 ? std::nullopt : std::optional("is fixed at neither 0 nor 1");
    }
    if (is_whole && range.low >= 0 && range.high <= 1) return std::nullopt;
    return is_whole ? "is a general integer" : "is continuous";
}

void check_variables(const StatedProgram& program) {
    if (program.variables.empty()) throw ParseError(program.objective.line, "the program has no variables");
    // Some programs carry their objective's constant on a continuous variable, which a row of its own sets to 1.
    std::vector<bool> is_set_to_one(program.variables.size());
    for (const StatedRow& row : program.rows) {
        if (row.terms.size() != 1 || row.terms[0].variable == StatedProgram::constant) continue;
        const double factor = roughly(row.terms[0].factor);
        if (factor == 1 && roughly(row.low) == 1 && roughly(row.high) == 1) is_set_to_one[row.terms[0].variable] = true;
    }
    for (std::size_t number = 0; number < program.variables.size(); ++number) {
        const StatedVariable& variable = program.variables[number];
        const ValueRange range = within_bounds(variable);
        const std::optional<std::string> fault = fault_of(variable, range);
        if (!fault || (is_set_to_one[number] && range.low <= 1 && range.high >= 1)) continue;
        throw ParseError(variable.line, "the variable " + quote(variable.name) + " " + *fault +
                                            "; dlx solves programs whose variables are all 0 or 1");
    }
}

/// A list of binaries makes a variable of any word, such as a mistyped name.
void warn_of_unused(const StatedProgram& program, std::vector<Warning>& warnings) {
    std::vector<bool> is_used(program.variables.size() + 1);
    const auto note = [&](const StatedRow& row) {
        for (const StatedProgram::Term& term : row.terms) is_used[std::min(term.variable, is_used.size() - 1)] = true;
    };
    note(program.objective);
    std::ranges::for_each(program.rows, note);
    for (std::size_t number = 0; number < program.variables.size(); ++number) {
        const StatedVariable& variable = program.variables[number];
        if (!is_used[number])
            warnings.push_back({variable.line, "the variable " + quote(variable.name) + " is in no row"});
    }
}

}  // namespace

Decimal read_figure(std::string_view word) {
    const std::optional<Decimal> figure = to_decimal(word);
    if (figure && figure->units >= -max_total_cost && figure->units <= max_total_cost) return *figure;
    const std::optional<double> rough = to_number<double>(word);
    if (!rough) throw Error(quote(word) + " is not a number");
    if (std::abs(*rough) >= 1) throw Error(quote(word) + " is past the limit of " + std::to_string(max_total_cost));
    const auto unit = static_cast<double>(power_of_ten(max_cost_decimals));
    return Decimal{std::llround(*rough * unit), max_cost_decimals}.shortest();
}

Decimal read_limit(std::string_view word) {
    if (is_digits(word) && word.size() <= max_cost_decimals) return read_figure(word);
    const std::string_view bare = word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
    const bool is_infinite = ignorable::is_among(bare, "inf infinity") ||
                             to_number<double>(bare).value_or(0) > static_cast<double>(max_total_cost);
    if (!is_infinite) return read_figure(word);
    return word.starts_with('-') ? negated(no_limit) : no_limit;
}

std::size_t StatedProgram::number_of(std::string_view name, std::size_t line) {
    const auto [entry, is_new] = numbers_.try_emplace(name, variables.size());
    if (!is_new) return entry->second;
    if (name.starts_with('|'))
        throw Error("the name " + quote(name) + " starts with '|', as a comment in an answer does");
    variables.push_back({name, line});
    return entry->second;
}

StatedProgram::Variable& StatedProgram::declare(std::string_view name, std::size_t line) {
    Variable& variable = variables[number_of(name, line)];
    variable.line = line;
    return variable;
}

ReadResult StatedProgram::as_problem(Format format) const {
    check_variables(*this);
    ReadResult result;
    result.format = format;
    result.program.maximize = maximize;
    const std::vector<Cost> costs = whole_costs(*this, result);
    warn_of_unused(*this, result.warnings);
    LinearRows lowered;
    for (std::size_t number = 0; number < variables.size(); ++number) {
        result.program.variables.emplace_back(variables[number].name);
        lowered.add_option(variables[number].name, costs[number]);
    }
    for (const Row& row : rows) {
        if (row.low.units == -no_limit.units && row.high.units == no_limit.units) continue;
        lowered.add_row(result.program.rows.emplace_back(whole_row(row)));
    }
    for (std::size_t number = 0; number < variables.size(); ++number) {
        const auto [low, high] = within_bounds(variables[number]);
        if (low == high) lowered.fix(static_cast<Option>(number), low == 1);
    }
    if (costs.back() != 0) lowered.fix(lowered.add_option("constant", costs.back()), true);
    lowered.finish(result);
    return result;
}

}  // namespace dlx::formats
