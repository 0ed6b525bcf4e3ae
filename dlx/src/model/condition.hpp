#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "model/domain.hpp"

namespace dlx::modelling {

class Clauses;
class Network;
class Options;

/// Thrown where something would take too much memory, before it does.
struct TooLarge {};

/// A variable times a weight of either sign.
struct Multiple {
    Var var;
    int weight;
};

/// That the values of `left` and `heavy` sum to those of `right`, plus `excess`. A variable may be repeated.
struct Equation {
    Vars left;
    Vars right = {};
    Value excess = 0;
    /// A few terms whose weights are too large to say by repeating them, such as the tens of a number.
    std::vector<Multiple> heavy = {};
};

/// Which lowering a constraint is at its best in. Clauses say little about a long sum or a large table, where a few
/// operations on bits say much. What spans many small steps is the other way about.
enum class Leaning { neither, masks, clauses };

/// What a constraint says, and how it is lowered. It never changes, so models and threads share it.
class Condition {
public:
    explicit Condition(Vars vars) : scope(std::move(vars)) {}
    virtual ~Condition() = default;

    /// The check, given the values of all the model's variables.
    [[nodiscard]] virtual bool holds(Values values) const = 0;
    /// They must fail wherever the scope is fixed and the check would.
    virtual void add_propagators(Network& network) const = 0;
    /// They may allow too much, since the learner's solutions are checked.
    virtual void add_clauses(Clauses& /*clauses*/) const {}
    /// Adds clauses that rule out values which failed the check. By default one clause blames the whole scope.
    virtual void explain(Values values, Clauses& clauses) const;
    /// They must keep solutions one for one. By default they are a table of what passes the check. Throws `TooLarge`.
    virtual void add_options(Options& options) const;
    /// About how many literals its clauses have, or uses its options.
    [[nodiscard]] virtual std::size_t size() const { return scope.size(); }
    [[nodiscard]] virtual Leaning leaning() const { return Leaning::clauses; }

    /// Whether it makes the variables of its scope differ.
    [[nodiscard]] virtual bool is_group() const { return false; }
    /// What it says, if that is an equation among small values.
    [[nodiscard]] virtual const Equation* equation() const { return nullptr; }

    const Vars scope;
};

using SharedCondition = std::shared_ptr<const Condition>;

/// What clauses and options have in common: variables of their own, and tables.
class Tables {
public:
    explicit Tables(const Domains& domains) : domains_(domains) {}
    virtual ~Tables() = default;

    /// The model's own variables must determine it.
    virtual Var add_helper(std::vector<Value> values) = 0;
    /// No variable is repeated. The rows lie end to end, and one with an impossible value is left out.
    virtual void add_table(const Vars& vars, Values rows) = 0;

    /// It lasts until the next helper is added.
    [[nodiscard]] const Domain& domain(Var var) const {
        return var < domains_.size() ? domains_[var] : helpers_[var - domains_.size()];
    }
    [[nodiscard]] const Domains& domains() const { return domains_; }

protected:
    Var record_helper(std::vector<Value> values) {
        helpers_.emplace_back(std::move(values));
        return domains_.size() + helpers_.size() - 1;
    }

private:
    const Domains& domains_;
    Domains helpers_;
};

/// Calls `visit` with each combination of the variables' values. Throws `TooLarge` if there are more than `most`.
template <class Visit>
void for_each_combination(const Vars& vars, const Domains& domains, std::size_t most, Visit visit) {
    double combinations = 1;
    for (const Var var : vars) combinations *= static_cast<double>(domains[var].size());
    if (combinations > static_cast<double>(most)) throw TooLarge();
    if (!(combinations > 0)) return;
    std::vector<std::size_t> ranks(vars.size());
    std::vector<Value> row;
    for (const Var var : vars) row.push_back(domains[var].values[0]);
    for (bool has_more = true; has_more;) {
        visit(Values(row));
        has_more = false;
        for (std::size_t at = vars.size(); !has_more && at-- > 0;) {
            has_more = ++ranks[at] < domains[vars[at]].size();
            if (!has_more) ranks[at] = 0;
            row[at] = domains[vars[at]].values[ranks[at]];
        }
    }
}

}  // namespace dlx::modelling
