#include <algorithm>
#include <optional>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/network.hpp"

namespace dlx::modelling {
namespace {

/// `scope` is sorted.
Var member_of(const Vars& scope, Variable variable) {
    if (std::ranges::binary_search(scope, index(variable))) return index(variable);
    throw Error("a user constraint speaks of a variable that is not among its own");
}

struct CandidatesAtNode final : Candidates {
    CandidatesAtNode(const Vars& vars, Network& its_network) : scope(vars), network(its_network) {}

    [[nodiscard]] std::vector<Value> values(Variable variable) const override {
        const Var var = member_of(scope, variable);
        std::vector<Value> left;
        for_each_bit(network.words(var),
                     [&](std::size_t bit) { left.push_back(network.domains()[var].value_of(bit)); });
        return left;
    }
    void drop(Variable variable, Value value) override {
        const Var var = member_of(scope, variable);
        const std::size_t bit = network.domains()[var].bit_of(value);
        if (bit == Domain::absent || !network.has(var, bit)) return;
        network.is_fixed(var) ? void(has_failed = true) : void(network.remove(var, bit));
    }

    const Vars& scope;
    Network& network;
    bool has_failed = false;
};

struct CandidatesInSolution final : Candidates {
    CandidatesInSolution(const Vars& vars, Values all) : scope(vars), solution(all) {}

    [[nodiscard]] std::vector<Value> values(Variable variable) const override {
        return {solution[member_of(scope, variable)]};
    }
    void drop(Variable variable, Value value) override {
        has_failed = solution[member_of(scope, variable)] == value || has_failed;
    }

    const Vars& scope;
    Values solution;
    bool has_failed = false;
};

class UserPropagator final : public Propagator {
public:
    UserPropagator(const Vars& vars, const UserConstraint& user)
        : Propagator(vars, (user.narrow ? 200 : 1) * (vars.size() + 5)), user_(user) {
        is_late = true;
    }

    bool propagate(Network& network) override {
        const std::size_t before = network.mark();
        CandidatesAtNode candidates(scope, network);
        if (user_.narrow) user_.narrow(candidates);
        if (candidates.has_failed) return false;
        // If it dropped anything, it runs again.
        if (!user_.reject || network.mark() != before ||
            !std::ranges::all_of(scope, [&](Var var) { return network.is_fixed(var); })) {
            return true;
        }
        std::vector<Value> own;
        for (const Variable variable : user_.variables) own.push_back(network.value(index(variable)));
        network.ticks += 200 * scope.size();
        return !user_.reject(own);
    }

private:
    const UserConstraint& user_;
};

class UserCondition final : public Condition {
public:
    UserCondition(Vars vars, UserConstraint user) : Condition(std::move(vars)), user_(std::move(user)) {}

    [[nodiscard]] bool holds(Values values) const override { return !reason(values); }
    void add_propagators(Network& network) const override {
        network.add(std::make_unique<UserPropagator>(scope, user_));
    }
    void explain(Values values, Clauses& clauses) const override {
        clauses.forbid(reason(values).value_or(scope), values);
    }
    // The caller's functions are not called outside a search.
    void add_options(Options& /*options*/) const override { throw TooLarge(); }

private:
    [[nodiscard]] std::optional<Vars> reason(Values values) const {
        std::vector<Value> own;
        for (const Variable variable : user_.variables) own.push_back(values[index(variable)]);
        if (const std::optional<Variables> blamed = user_.reject ? user_.reject(own) : std::nullopt) {
            Vars vars;
            for (const Variable variable : *blamed) vars.push_back(member_of(scope, variable));
            return vars.empty() ? scope : vars;
        }
        CandidatesInSolution candidates(scope, values);
        if (user_.narrow) user_.narrow(candidates);
        return candidates.has_failed ? std::optional(scope) : std::nullopt;
    }

    UserConstraint user_;
};

}  // namespace

SharedCondition user_constraint(UserConstraint constraint) {
    Vars vars;
    for (const Variable variable : constraint.variables) vars.push_back(index(variable));
    return std::make_shared<UserCondition>(sorted_set(std::move(vars)), std::move(constraint));
}

}  // namespace dlx::modelling
