#include "questions/best/program_node.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "techniques/relaxation/cutting_planes.hpp"

namespace dlx::detail {

ProgramNode::ProgramNode(const Root& root, const lp::Formulation& formulation)
    : root_(root),
      program_(formulation.program),
      columns_(formulation.columns),
      options_(program_.column_count(),
               [&](auto add) {
                   for (const Option option : root.residual.options) {
                       if (columns_[index(option)] != lp::no_variable) add(columns_[index(option)], option);
                   }
               }),
      all_columns_(program_.column_count()),
      state_(root.problem, root.residual, root.chosen, root.tuning),
      chosen_(program_.column_count()) {
    std::iota(all_columns_.begin(), all_columns_.end(), 0);
}

Ticks ProgramNode::work() const { return simplex_.work() + work_ + static_cast<Ticks>(state_.ticks()); }

bool ProgramNode::go_to(const Restrictions& path, const lp::Basis& basis) {
    if (!state_.viable()) return false;
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(path_, path).in1 - path_.begin());
    if (common < path_.size()) undo_to(levels_above_[common]);
    path_.resize(common);
    levels_above_.resize(common);
    for (const auto& restriction : std::span(path).subspan(common)) {
        const std::size_t above = levels_;
        if (!apply(*restriction)) return false;
        path_.push_back(restriction);
        levels_above_.push_back(above);
    }
    bounds_ = program_.bounds;
    changes_.clear();
    for (const auto& restriction : path) {
        for (const auto& [variable, bounds] : restriction->bounds) {
            if (!narrow(variable, bounds)) return false;
        }
    }
    if (!follow_state(all_columns_)) return false;
    simplex_.load(program_, bounds_, basis);
    fixed_since_load_ = 0;
    return true;
}

bool ProgramNode::descend(std::shared_ptr<const Restriction> restriction) {
    const std::size_t above = levels_;
    if (!apply(*restriction)) return false;
    path_.push_back(std::move(restriction));
    levels_above_.push_back(above);
    if (!tighten_simplex(*path_.back())) return false;
    fixed_since_load_ += changes_.size();
    if (needs_load_ || 5 * fixed_since_load_ > simplex_.columns().size()) {
        simplex_.load(program_, bounds_, simplex_.basis());
        fixed_since_load_ = 0;
    }
    return true;
}

/// Changes the state alone, and at a dead end leaves it as it was.
bool ProgramNode::apply(const Restriction& restriction) {
    const std::size_t above = levels_++;
    state_.descend();
    const auto take = [&](Option option) {
        if (!state_.is_live(option)) return std::ranges::count(state_.chosen(), option) > 0;
        const bool is_viable = state_.take(option);
        levels_ += is_viable ? 1 : 0;
        return is_viable;
    };
    if (state_.drop(restriction.dropped) && std::ranges::all_of(restriction.taken, take)) return true;
    undo_to(above);
    return false;
}

void ProgramNode::undo_to(std::size_t levels) {
    for (; levels_ > levels; --levels_) state_.undo();
}

bool ProgramNode::narrow(lp::Variable variable, lp::Interval bounds) {
    lp::Interval& own = bounds_[variable];
    if (bounds.low <= own.low && bounds.high >= own.high) return true;
    changes_.emplace_back(variable, own);
    own = {std::max(own.low, bounds.low), std::min(own.high, bounds.high)};
    return own.low <= own.high;
}

bool ProgramNode::follow_state(std::span<const lp::Variable> columns) {
    const auto count_chosen = [&](std::int32_t step) {
        for (const Option option : state_.chosen().subspan(root_.chosen.size())) {
            if (columns_[index(option)] != lp::no_variable) chosen_[columns_[index(option)]] += step;
        }
    };
    count_chosen(1);
    const bool fits = std::ranges::all_of(columns, [&](lp::Variable column) {
        lp::Interval reach{chosen_[column], chosen_[column]};
        for (const Option option : options_[column]) reach.high += state_.is_live(option) ? 1 : 0;
        return options_[column].empty() || narrow(column, reach);
    });
    count_chosen(-1);
    work_ += 5 * columns.size();
    return fits;
}

bool ProgramNode::tighten_simplex(const Restriction& restriction) {
    changes_.clear();
    for (const auto& [variable, bounds] : restriction.bounds) {
        if (!narrow(variable, bounds)) return false;
    }
    if (!follow_state(simplex_.columns())) return false;
    needs_load_ = false;
    for (const auto& [variable, before] : changes_) needs_load_ |= !simplex_.tighten(variable, bounds_[variable]);
    return true;
}

lp::DualSimplex::Status ProgramNode::solve(Cost cutoff, Ticks work) {
    return simplex_.solve(lp::simplex_limit(cutoff), work);
}

DualBound ProgramNode::prove() {
    simplex_.read_prices(prices_);
    work_ += 6 * bounds_.size() + program_.columns.entry_count();
    return {program_, bounds_, prices_, reduced_};
}

Restriction ProgramNode::fix_by_reduced_costs(std::span<const lp::Interval> bounds, std::span<const double> reduced,
                                              double gap) const {
    Restriction restriction;
    for (lp::Variable column = 0; column < program_.column_count(); ++column) {
        const lp::Interval left = lp::narrowed(bounds[column], reduced[column], gap);
        if (left != bounds[column]) restrict(column, left, restriction);
    }
    return restriction;
}

void ProgramNode::restrict(lp::Variable variable, lp::Interval bounds, Restriction& restriction) const {
    const std::span<const Option> options =
        variable < program_.column_count() ? options_[variable] : std::span<const Option>();
    if (options.size() != 1 || !bounds.is_fixed()) {
        restriction.bounds.emplace_back(variable, bounds);
        if (bounds.high == 0) restriction.dropped.insert(restriction.dropped.end(), options.begin(), options.end());
    } else {
        (bounds.low == 0 ? restriction.dropped : restriction.taken).push_back(options[0]);
    }
}

std::optional<double> ProgramNode::probe(const Restriction& restriction, Cost cutoff, Ticks work) {
    const std::size_t above = levels_;
    if (!apply(restriction)) return std::nullopt;
    std::optional<double> objective;
    if (tighten_simplex(restriction)) {
        const bool is_beyond = solve(cutoff, work) == lp::DualSimplex::Status::beyond_limit;
        if (!is_beyond || !prove().exceeds(cutoff)) objective = simplex_.objective();
        simplex_.rewind();
    }
    for (; !changes_.empty(); changes_.pop_back()) bounds_[changes_.back().first] = changes_.back().second;
    undo_to(above);
    return objective;
}

std::optional<Solution> ProgramNode::solution_at(std::span<const double> values) {
    Restriction whole;
    for (lp::Variable column = 0; column < program_.column_count(); ++column) {
        auto wanted = std::llround(values[column]);
        for (const Option option : options_[column]) {
            if (options_[column].size() > 1 && !state_.is_live(option))
                wanted -= std::ranges::count(state_.chosen(), option);
        }
        for (const Option option : options_[column]) {
            if (state_.is_live(option)) (wanted-- > 0 ? whole.taken : whole.dropped).push_back(option);
        }
    }
    const std::size_t above = levels_;
    std::optional<Solution> solution;
    if (apply(whole) && state_.solved()) solution.emplace(state_.chosen().begin(), state_.chosen().end());
    undo_to(above);
    return solution;
}

}  // namespace dlx::detail
