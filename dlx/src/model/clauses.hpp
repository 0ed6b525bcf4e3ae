#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <utility>
#include <vector>

#include "model/condition.hpp"
#include "techniques/learning/formula.hpp"

namespace dlx::detail::learning {
class Solver;
}

namespace dlx::modelling {

using detail::learning::Literal;
using detail::learning::negation;

/// A model as a formula for the learner, with a literal for each value.
class Clauses final : public Tables {
public:
    static constexpr Literal truth = 0;
    static constexpr Literal falsity = negation(truth);

    explicit Clauses(const Domains& domains);

    [[nodiscard]] Literal at_rank(Var var, std::size_t rank) const { return literals_[starts_[var] + rank]; }
    [[nodiscard]] Literal equals(Var var, Value value) const;
    /// That the variable has one of some values, which are marked by rank.
    Literal is_among(Var var, std::vector<bool> ranks);
    Literal add_literal() { return formula_.add_variable(); }

    void add(std::vector<Literal> clause);
    void add(std::initializer_list<Literal> clause);
    /// From `low` to `high` of them are true.
    void add_count(std::vector<Literal> literals, Value low, Value high);
    /// Not all of the variables have these values.
    void forbid(const Vars& vars, Values values);
    Var add_helper(std::vector<Value> values) override;
    void add_table(const Vars& vars, Values rows) override;

    /// What is added holds only if this is true.
    Literal guard = truth;
    /// Of the objective: some totals in ascending order, each with the literal that it is at least that.
    std::vector<std::pair<Value, Literal>> objective;

    [[nodiscard]] const detail::learning::Formula& formula() const { return formula_; }
    /// From now on there are no new literals, and clauses go to the solver.
    void hand_over(detail::learning::Solver& solver) { solver_ = &solver; }
    /// After that: whether the literal is known to be true in every solution.
    [[nodiscard]] bool is_certain(Literal literal) const;

private:
    void add_values(std::size_t count);
    void add_pair(const Vars& vars, const std::vector<std::size_t>& ranks);
    void add_at_most(std::vector<Literal> literals, Value most);
    void flush();

    detail::learning::Formula formula_{1};
    detail::learning::Solver* solver_ = nullptr;
    std::vector<Literal> literals_;
    std::vector<std::size_t> starts_;
    std::map<std::pair<Var, std::vector<bool>>, Literal> memberships_;
    std::vector<Literal> clause_;
};

}  // namespace dlx::modelling
