#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "techniques/relaxation/cuts.hpp"

namespace dlx::detail::lp {
namespace {

/// A number modulo 1, in units of 2⁻⁶⁴. Sums and whole multiples of these are exact.
using Fraction = std::uint64_t;

constexpr double fraction_unit = 0x1p-64;
/// A sum nearer than this to a whole number gives a cut with wild coefficients.
constexpr double least_remainder = 0.02;
constexpr std::size_t few_terms = 50;
constexpr double most_density = 0.55;
constexpr double near_whole = 1e-7;
constexpr double largest_coefficient = 1 << 14;

Fraction fraction_of(double number) {
    constexpr double error = 1e-11;
    const double rest = number - std::floor(number);
    return rest > error && rest < 1 - error ? static_cast<Fraction>(rest / fraction_unit) : 0;
}
double size_of(Fraction fraction) { return static_cast<double>(fraction) * fraction_unit; }
Fraction multiple(Fraction fraction, std::int64_t times) { return fraction * static_cast<Fraction>(times); }

/// Any multiples of the rows add up to an equation in whole variables, so floating point only suggests them.
class GomoryCutter {
public:
    GomoryCutter(const Program& program, std::span<const double> values) : program_(program), values_(values) {
        const auto is_free = [](Interval bounds) { return !bounds.is_fixed(); };
        const auto free = std::ranges::count_if(std::span(program.bounds).first(program.column_count()), is_free);
        most_terms_ = static_cast<std::size_t>(most_density * static_cast<double>(free)) + few_terms;
    }

    std::optional<Row> cut(std::span<const double> multipliers) {
        combine(multipliers);
        std::optional<Row> row = round_off() ? make_whole() : std::nullopt;
        return row && row->terms.size() <= most_terms_ ? row : std::nullopt;
    }

    Ticks work = 0;

private:
    [[nodiscard]] bool is_near_top(std::size_t variable) const {
        const auto [low, high] = program_.bounds[variable];
        return high - values_[variable] < values_[variable] - low;
    }

    void combine(std::span<const double> multipliers) {
        equation_.assign(program_.bounds.size(), 0);
        for (std::size_t row = 0; row < multipliers.size(); ++row) {
            const Fraction times = fraction_of(multipliers[row]);
            if (times == 0) continue;
            equation_[program_.sum_of(row)] = 0 - times;
            for (const auto [column, coefficient] : program_.rows[row])
                equation_[column] += multiple(times, coefficient);
            work += program_.rows[row].size();
        }
        work += 20 * equation_.size();
    }

    /// With each variable as its distance from the nearer bound, they must make up the remainder, upward or downward.
    bool round_off() {
        Fraction remainder = 0;
        for (std::size_t variable = 0; variable < equation_.size(); ++variable) {
            const auto [low, high] = program_.bounds[variable];
            if (equation_[variable] != 0)
                remainder -= multiple(equation_[variable], is_near_top(variable) ? high : low);
        }
        const double up = size_of(remainder), down = size_of(0 - remainder);
        if (std::min(up, down) < least_remainder) return false;

        coefficients_.assign(program_.column_count(), 0);
        least_ = magnitude_ = 1;
        for (std::size_t variable = 0; variable < equation_.size(); ++variable) {
            const auto [low, high] = program_.bounds[variable];
            if (equation_[variable] == 0 || low == high) continue;
            const bool is_top = is_near_top(variable);
            const Fraction own = is_top ? 0 - equation_[variable] : equation_[variable];
            const double weight = std::min(size_of(own) / up, size_of(0 - own) / down) * (is_top ? -1 : 1);
            least_ += weight * (is_top ? high : low);
            magnitude_ += std::abs(weight) * std::max(std::abs(low), std::abs(high));
            if (variable < coefficients_.size()) {
                coefficients_[variable] += weight;
                continue;
            }
            for (const auto [column, coefficient] : program_.rows[variable - coefficients_.size()]) {
                coefficients_[column] += weight * coefficient;
                magnitude_ += std::abs(weight * coefficient) * program_.bounds[column].high;
            }
            work += 2 * program_.rows[variable - coefficients_.size()].size();
        }
        return true;
    }

    /// The least that makes all coefficients whole, or else the most that is allowed.
    [[nodiscard]] double scale() const {
        constexpr double most_exact = 200;
        double largest = 1, scale = 1;
        for (std::size_t column = 0; column < coefficients_.size(); ++column) {
            const double coefficient = coefficients_[column];
            if (coefficient == 0 || program_.bounds[column].is_fixed()) continue;
            largest = std::max(largest, std::abs(coefficient));
            for (const double step = scale;
                 scale <= most_exact && std::abs(scale * coefficient - std::rint(scale * coefficient)) > near_whole;)
                scale += step;
        }
        return scale <= most_exact && scale * largest <= largest_coefficient ? scale : largest_coefficient / largest;
    }

    /// Rounds the coefficients, and lowers the sum by the most that this, or any error so far, can have taken off it.
    [[nodiscard]] std::optional<Row> make_whole() const {
        const double times = scale();
        double least = times * least_, magnitude = times * magnitude_, most = 0, reach = 0;
        Row row;
        for (std::uint32_t column = 0; column < coefficients_.size(); ++column) {
            if (coefficients_[column] == 0) continue;
            const auto [low, high] = program_.bounds[column];
            const double exact = times * coefficients_[column];
            constexpr double slight = 1e-4;
            const double rounded = is_near_top(column) ? std::floor(exact + slight) : std::ceil(exact - slight);
            const double whole = low == high ? 0 : rounded;
            least += (whole - exact) * (whole > exact ? low : high);
            magnitude += high;
            most += whole * (whole > 0 ? high : low);
            reach += std::abs(whole) * high;
            if (whole != 0) row.terms.push_back({column, static_cast<std::int32_t>(whole)});
        }
        const double error = 4 * static_cast<double>(equation_.size() + 4) * std::numeric_limits<double>::epsilon();
        least = std::ceil(least - error * magnitude);
        constexpr double widest = 1 << 30;
        if (reach > widest || least < -reach || least > most) return std::nullopt;
        row.sum = {static_cast<std::int32_t>(least), static_cast<std::int32_t>(most)};
        return row;
    }

    const Program& program_;
    std::span<const double> values_;
    /// A denser cut slows the simplex method by more than it gains.
    std::size_t most_terms_;
    /// By variable: multiples that add up to a whole number.
    std::vector<Fraction> equation_;
    /// The cut so far, by column; what it adds up to at least; and the sum of the sizes of all that went into it.
    std::vector<double> coefficients_;
    double least_ = 0;
    double magnitude_ = 0;
};

}  // namespace

void add_gomory_cuts(const Program& program, DualSimplex& simplex, std::span<const double> values, Cuts& cuts) {
    constexpr std::size_t most_tried = 200;
    constexpr int patience = 20;
    // A short row of the inverse promises a deep cut.
    std::vector<std::pair<double, Variable>> sources;
    for (const auto [variable, weight] : simplex.basis()) {
        const double part = values[variable] - std::floor(values[variable]);
        if (std::min(part, 1 - part) > least_remainder) sources.emplace_back(weight / (part * (1 - part)), variable);
    }
    std::ranges::sort(sources);
    sources.resize(std::min(sources.size(), most_tried));
    GomoryCutter cutter(program, values);
    std::vector<double> multipliers;
    int failures = 0;
    for (const auto& [length, variable] : sources) {
        if (failures > patience) break;
        std::optional<Row> row =
            simplex.read_multipliers(variable, multipliers) ? cutter.cut(multipliers) : std::nullopt;
        failures = row ? 0 : failures + 1;
        if (row) cuts.rows.push_back(std::move(*row));
    }
    cuts.work += cutter.work;
}

}  // namespace dlx::detail::lp
