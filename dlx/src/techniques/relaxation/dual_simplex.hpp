#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "dlx/settings.hpp"
#include "techniques/relaxation/factors.hpp"
#include "techniques/relaxation/linear_program.hpp"
#include "techniques/relaxation/markowitz.hpp"

namespace dlx::detail::lp {

/// A basic variable, and the squared length of its row of the inverse.
struct Basic {
    Variable variable;
    float weight = 1;
};
using Basis = std::vector<Basic>;

/// The dual simplex method, with steepest-edge pricing, a ratio test that flips bounds, and perturbed costs.
///
/// Every variable has two bounds, so any basis is dual feasible once each other variable is at the right one. There is
/// no first phase, and any basis is a warm start. Nothing here needs to be exact: its prices go to a `DualBound`.
class DualSimplex {
public:
    enum class Status {
        optimal,
        /// The objective has passed the limit, as it does when there is no solution.
        beyond_limit,
        unfinished,
    };
    enum class Costs { perturbed, exact };

    /// Starts on a program within some bounds, leaving out what they fix. The basis is mended if it is none.
    void load(const Program& program, std::span<const Interval> bounds, const Basis& basis,
              Costs costs = Costs::perturbed);
    /// Narrows a variable's bounds. False if that takes another `load`.
    bool tighten(Variable variable, Interval bounds);
    /// Goes on for about so much work. The limit is finite.
    Status solve(double limit, Ticks work);

    /// Remembers where it stands, and returns there any number of times. A `load` forgets it.
    void mark();
    void rewind();

    /// It only rises, and is the optimum at the end.
    [[nodiscard]] double objective() const { return now_.objective; }
    [[nodiscard]] Basis basis() const;
    /// By variable.
    void read_values(std::vector<double>& values) const;
    /// By row. After `beyond_limit` they prove as much.
    void read_prices(std::vector<double>& prices);
    /// By row: the multipliers that isolate a basic variable. False if it is not basic.
    bool read_multipliers(Variable variable, std::vector<double>& multipliers);

    /// The columns that were not left out.
    [[nodiscard]] std::span<const Variable> columns() const { return {variables_.data(), first_sum_}; }
    [[nodiscard]] Ticks work() const { return work_; }
    [[nodiscard]] std::uint64_t iterations() const { return iterations_; }

private:
    // What was loaded has numbers of its own. Rows are scaled, and each has a variable with the coefficient -1.
    struct Coefficient {
        std::uint32_t index;
        float value;
    };
    struct Lines {
        std::vector<std::uint32_t> ends;
        std::vector<Coefficient> entries;

        [[nodiscard]] std::span<const Coefficient> operator[](std::size_t line) const {
            return {entries.data() + ends[line], entries.data() + ends[line + 1]};
        }
    };
    /// All that iterations change.
    struct Iterate {
        Factors factors;
        // By place in the basis.
        std::vector<std::uint32_t> basic;
        std::vector<double> values, lows, highs, weights;
        // By variable. Its side is 1 at the lower bound, -1 at the upper, and 0 if it is basic or fixed.
        std::vector<double> costs, reduced, lower, upper;
        std::vector<float> sides;
        std::vector<std::uint32_t> places;
        double objective = 0;
        /// The work of iterations since the factors were fresh that went into their updates.
        Ticks upkeep = 0;
        bool has_stale_values = false;
    };
    /// Where a variable's reduced cost changes sign as the prices move, and how fast.
    struct Breakpoint {
        double step;
        double rate;
        std::uint32_t variable;
    };
    static constexpr std::uint32_t absent = UINT32_MAX;

    void choose_rows(const Program& program, std::span<const Interval> bounds, std::span<const float> weights);
    void copy_matrix(const Program& program, std::span<const Interval> bounds, std::span<const float> weights);
    void copy_costs(const Program& program, Costs costs);
    void factorise();
    void mend_basis();
    void compute_reduced_costs();
    void compute_values();
    void refresh();
    void compute_prices();
    void add_column(std::uint32_t variable, double times, std::span<double> sums) const;
    [[nodiscard]] double resting_value(std::uint32_t variable) const {
        return now_.sides[variable] < 0 ? now_.upper[variable] : now_.lower[variable];
    }

    [[nodiscard]] std::uint32_t choose_leaving() const;
    bool iterate(std::uint32_t place, double limit);
    void compute_pivot_row(std::uint32_t place);
    void list_breakpoints(double direction, double slope);
    [[nodiscard]] std::size_t choose_entering(double slope);
    void flip(std::span<const Breakpoint> passed, double step);
    void exchange(std::uint32_t place, std::uint32_t entering, double direction);

    // By variable of the program: its number here, and its value if it has none.
    std::vector<std::uint32_t> numbers_;
    std::vector<double> fixed_values_;
    std::vector<Variable> variables_;
    std::size_t first_sum_ = 0;
    std::size_t program_columns_ = 0;
    /// Rows that cannot bind, and whose sums are basic.
    std::vector<Variable> idle_sums_;
    Lines columns_, rows_;
    // By row: its scale, and what fixed columns add to it.
    std::vector<double> scales_, constants_;
    double constant_cost_ = 0;
    /// What counts as a cost of 1, for tolerances.
    double cost_unit_ = 1;

    Iterate now_, marked_;
    Markowitz markowitz_;
    Ticks factorising_work_ = 0;
    /// How far to go along `inverse_row_` to pass the limit, when nothing stops the prices.
    double ray_length_ = 0;

    std::vector<double> inverse_row_, pivot_row_, by_row_;
    std::vector<Twin> solved_;
    std::vector<std::uint32_t> candidates_;
    std::vector<Breakpoint> breakpoints_, passed_;
    Ticks work_ = 0;
    std::uint64_t iterations_ = 0;
};

}  // namespace dlx::detail::lp
