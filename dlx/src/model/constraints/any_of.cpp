#include <algorithm>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/network.hpp"

namespace dlx::modelling {
namespace {

using Alternatives = std::vector<std::vector<SharedCondition>>;

/// Constructive disjunction: tries each alternative, and keeps the values that any of them leaves.
class Disjunction final : public Propagator {
public:
    Disjunction(const Vars& vars, const Alternatives& alternatives, Network& network)
        : Propagator(vars, 30 * alternatives.size()), failed_(network.add_state(words_for(alternatives.size()), 0)) {
        for (const auto& conditions : alternatives) alternatives_.push_back(network.detached(conditions));
    }

    bool propagate(Network& network) override {
        kept_.assign(scope.size(), 0);
        std::size_t alive = 0, last = 0;
        for (std::size_t at = 0; at < alternatives_.size(); ++at) {
            const std::size_t place = failed_ + at / word_size;
            if ((*network.state(place) & only(at)) != 0) continue;
            if (network.probe([this, &network, at] { return try_out(at, network); })) {
                ++alive;
                last = at;
            } else {
                network.set_state(place, *network.state(place) | only(at));
            }
        }
        if (alive <= 1) return alive == 1 && enforce(last, network);
        for (std::size_t at = 0; at < scope.size(); ++at) {
            if (!network.domains()[scope[at]].is_wide()) network.narrow(scope[at], kept_[at]);
        }
        return true;
    }

private:
    bool enforce(std::size_t alternative, Network& network) {
        for (std::size_t before = SIZE_MAX; std::exchange(before, network.mark()) != network.mark();) {
            for (const auto& propagator : alternatives_[alternative]) {
                network.ticks += propagator->cost;
                if (!propagator->propagate(network)) return false;
            }
        }
        return true;
    }

    bool try_out(std::size_t alternative, Network& network) {
        if (!enforce(alternative, network)) return false;
        for (std::size_t at = 0; at < scope.size(); ++at) kept_[at] |= network.bits(scope[at]);
        return true;
    }

    std::size_t failed_;
    std::vector<Propagators> alternatives_;
    std::vector<Word> kept_;
};

class AnyOf final : public Condition {
public:
    AnyOf(Vars vars, Alternatives alternatives) : Condition(std::move(vars)), alternatives_(std::move(alternatives)) {
        for (const auto& conditions : alternatives_) {
            for (const SharedCondition& condition : conditions) size_ += condition->size() + 1;
        }
    }

    [[nodiscard]] bool holds(Values values) const override {
        return std::ranges::any_of(alternatives_, [&](const auto& conditions) {
            return std::ranges::all_of(conditions, [&](const SharedCondition& one) { return one->holds(values); });
        });
    }

    void add_propagators(Network& network) const override {
        network.add(std::make_unique<Disjunction>(scope, alternatives_, network));
    }

    void add_clauses(Clauses& clauses) const override {
        const Literal outer = clauses.guard;
        std::vector<Literal> guards;
        for (const auto& conditions : alternatives_) {
            clauses.guard = guards.emplace_back(clauses.add_literal());
            for (const SharedCondition& condition : conditions) condition->add_clauses(clauses);
        }
        clauses.guard = outer;
        clauses.add(std::move(guards));
    }

    [[nodiscard]] std::size_t size() const override { return size_; }

private:
    Alternatives alternatives_;
    std::size_t size_ = 0;
};

}  // namespace

SharedCondition any_of(Alternatives alternatives) {
    Vars vars;
    for (const auto& conditions : alternatives) {
        for (const SharedCondition& one : conditions) vars.insert(vars.end(), one->scope.begin(), one->scope.end());
    }
    return std::make_shared<AnyOf>(sorted_set(std::move(vars)), std::move(alternatives));
}

}  // namespace dlx::modelling
