#include "model/clauses.hpp"

#include <algorithm>

#include "techniques/learning/solver.hpp"

namespace dlx::modelling {

void Condition::explain(Values values, Clauses& clauses) const { clauses.forbid(scope, values); }

Clauses::Clauses(const Domains& domains) : Tables(domains) {
    formula_.add_clause({truth});
    for (const Domain& domain : domains) add_values(domain.size());
}

void Clauses::add_values(std::size_t count) {
    starts_.push_back(literals_.size());
    if (count == 1) return literals_.push_back(truth);
    if (count == 2) {
        const Literal second = add_literal();
        literals_.insert(literals_.end(), {negation(second), second});
        return;
    }
    for (std::size_t rank = 0; rank < count; ++rank) literals_.push_back(add_literal());
    if (count == 0) return add({});
    formula_.add_clause(std::span(literals_).last(count));
    formula_.add_at_most(1, std::span(literals_).last(count));
}

Var Clauses::add_helper(std::vector<Value> values) {
    const Var helper = record_helper(std::move(values));
    add_values(domain(helper).size());
    return helper;
}

Literal Clauses::equals(Var var, Value value) const {
    const std::size_t rank = domain(var).rank_of(value);
    return rank == Domain::absent ? falsity : at_rank(var, rank);
}

Literal Clauses::is_among(Var var, std::vector<bool> ranks) {
    if (ranks.empty()) return falsity;
    if (ranks[0]) {
        ranks.flip();
        return negation(is_among(var, std::move(ranks)));
    }
    const auto count = std::count(ranks.begin(), ranks.end(), true);
    if (count == 0) return falsity;
    if (count == 1) return at_rank(var, std::find(ranks.begin(), ranks.end(), true) - ranks.begin());
    if (count + 1 == std::ssize(ranks)) return negation(at_rank(var, 0));
    Literal& among = memberships_[{var, ranks}];
    if (among != truth) return among;
    among = add_literal();
    for (const bool side : {false, true}) {
        const Literal on_side = side ? among : negation(among);
        std::vector<Literal> support{negation(on_side)};
        for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
            if (ranks[rank] != side) continue;
            formula_.add_clause({negation(at_rank(var, rank)), on_side});
            support.push_back(at_rank(var, rank));
        }
        formula_.add_clause(support);
    }
    return among;
}

void Clauses::add(std::vector<Literal> clause) {
    clause_ = std::move(clause);
    flush();
}

void Clauses::add(std::initializer_list<Literal> clause) {
    clause_ = clause;
    flush();
}

void Clauses::flush() {
    clause_.push_back(negation(guard));
    std::ranges::sort(clause_);
    if (clause_.front() == truth) return;
    clause_.erase(std::unique(clause_.begin(), clause_.end()), clause_.end());
    if (clause_.front() == falsity) clause_.erase(clause_.begin());
    const auto are_opposed = [](Literal one, Literal other) { return one == negation(other); };
    if (std::ranges::adjacent_find(clause_, are_opposed) != clause_.end()) return;
    solver_ != nullptr ? solver_->add_clause(clause_) : formula_.add_clause(clause_);
}

void Clauses::add_count(std::vector<Literal> literals, Value low, Value high) {
    add_at_most(literals, high);
    for (Literal& literal : literals) literal = negation(literal);
    const Value most_false = std::ssize(literals) - low;
    add_at_most(std::move(literals), most_false);
}

void Clauses::add_at_most(std::vector<Literal> literals, Value most) {
    most -= static_cast<Value>(std::erase(literals, truth));
    std::erase(literals, falsity);
    if (most < 0) return add({});
    if (most >= std::ssize(literals)) return;
    std::ranges::sort(literals);
    // The formula's counts have no guard and no variable twice, so a literal may need another to stand in for it.
    Literal previous = truth;
    for (Literal& literal : literals) {
        const bool is_repeat = std::exchange(previous, literal) / 2 == literal / 2;
        if (guard == truth && !is_repeat) continue;
        literal = add_literal();
        add({negation(previous), literal});
    }
    formula_.add_at_most(most, literals);
}

void Clauses::forbid(const Vars& vars, Values values) {
    std::vector<Literal> clause;
    for (const Var var : vars) clause.push_back(negation(equals(var, values[var])));
    add(std::move(clause));
}

// Each value needs one of its partners.
void Clauses::add_pair(const Vars& vars, const std::vector<std::size_t>& ranks) {
    for (const std::size_t side : {0, 1}) {
        std::vector<std::vector<Literal>> partners(domain(vars[side]).size());
        for (std::size_t at = 0; at < ranks.size(); at += 2)
            partners[ranks[at + side]].push_back(at_rank(vars[1 - side], ranks[at + 1 - side]));
        for (std::size_t rank = 0; rank < partners.size(); ++rank) {
            partners[rank].push_back(negation(at_rank(vars[side], rank)));
            add(std::move(partners[rank]));
        }
    }
}

// A row implies its values, and each value needs one of its rows.
void Clauses::add_table(const Vars& vars, Values rows) {
    std::vector<std::size_t> ranks;
    for (std::size_t start = 0; start < rows.size(); start += vars.size()) {
        for (std::size_t at = 0; at < vars.size(); ++at) ranks.push_back(domain(vars[at]).rank_of(rows[start + at]));
        if (std::ranges::count(std::span(ranks).last(vars.size()), Domain::absent) > 0)
            ranks.resize(ranks.size() - vars.size());
    }
    if (vars.size() == 2) return add_pair(vars, ranks);
    std::vector<Literal> is_row(ranks.size() / vars.size(), truth);
    for (std::size_t row = 0; row < is_row.size() && vars.size() > 1; ++row) is_row[row] = add_literal();
    for (std::size_t at = 0; at < vars.size(); ++at) {
        std::vector<std::vector<Literal>> supports(domain(vars[at]).size());
        for (std::size_t row = 0; row < is_row.size(); ++row) {
            const std::size_t rank = ranks[row * vars.size() + at];
            supports[rank].push_back(is_row[row]);
            if (vars.size() > 1) add({negation(is_row[row]), at_rank(vars[at], rank)});
        }
        for (std::size_t rank = 0; rank < supports.size(); ++rank) {
            supports[rank].push_back(negation(at_rank(vars[at], rank)));
            add(std::move(supports[rank]));
        }
    }
}

bool Clauses::is_certain(Literal literal) const { return solver_->is_fixed(literal); }

}  // namespace dlx::modelling
