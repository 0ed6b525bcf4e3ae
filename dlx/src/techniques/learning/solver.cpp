#include "techniques/learning/solver.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace dlx::detail::learning {
namespace {

// The words that learned clauses may take, beyond which even the best are halved.
constexpr std::size_t learned_words = std::size_t{1} << 24;

}  // namespace

Solver::Solver(const Formula& formula, std::uint64_t seed, Aim aim)
    : propagator_(formula),
      analysis_(propagator_),
      activity_(formula.variable_count()),
      random_(seed),
      aim_(aim),
      saved_(formula.variable_count()),
      arena_limit_(propagator_.clauses().end() + learned_words) {
    for (Variable variable = 0; variable < saved_.size(); ++variable) {
        saved_[variable] = positive(variable);
        activity_.bump(variable, 1e-9 * random_.below(1 << 20));
        activity_.insert(variable);
    }
    target_ = saved_;
}

void Solver::assume(std::vector<Literal> assumptions) {
    assumptions_ = std::move(assumptions);
    // Cubes that follow one another mostly begin alike.
    std::uint32_t kept = 0;
    for (const Literal literal : assumptions_) {
        if (kept < propagator_.level() && propagator_.trail()[propagator_.end_of_level(kept)] == literal) ++kept;
    }
    backtrack(kept);
    assumed_ = assumed_level_ = 0;
    propagator_.ticks += 10 * assumptions_.size();
}

Solver::Answer Solver::solve(Ticks ticks) {
    for (const Ticks start = this->ticks(); !propagator_.refuted();) {
        if (!propagator_.propagate()) {
            if (!propagator_.refuted()) learn_from_conflict();
        } else if (assumed_ < assumptions_.size()) {
            const Literal assumption = assumptions_[assumed_];
            if (is_true(negation(assumption))) break;
            if (!is_true(assumption)) propagator_.decide(assumption);
            ++assumed_;
            assumed_level_ = propagator_.level();
        } else if (propagator_.trail().size() == saved_.size()) {
            return Answer::satisfiable;
        } else if (this->ticks() - start >= ticks) {
            return Answer::unknown;
        } else if (conflicts_ >= next_reduction_ || propagator_.clauses().end() > arena_limit_) {
            reduce();
        } else if (should_restart()) {
            restart();
        } else {
            propagator_.decide(next_decision());
        }
    }
    return Answer::unsatisfiable;
}

void Solver::fix(Literal literal) {
    backtrack(0);
    propagator_.fix(literal);
}

void Solver::add_clause(Literals clause) {
    backtrack(0);
    propagator_.add(clause);
}

void Solver::exclude_model() {
    // The decisions imply all the rest of it.
    std::vector<Literal> clause;
    for (std::uint32_t level = propagator_.level(); level-- > 0;) {
        clause.push_back(negation(propagator_.trail()[propagator_.end_of_level(level)]));
    }
    if (clause.empty()) return propagator_.refute();
    backtrack(propagator_.level() - 1);
    propagator_.learn(clause, 0);
}

void Solver::prefer(Literal literal) {
    backtrack(0);
    saved_[variable_of(literal)] = target_[variable_of(literal)] = literal;
    activity_.bump(variable_of(literal));
}

void Solver::learn_from_conflict() {
    ++conflicts_;
    if (stable_) note_progress();
    analysis_.run();
    for (const Variable variable : analysis_.involved()) activity_.bump(variable);
    activity_.decay(aim_ == Aim::all_models ? 0.99 : stable_ ? 0.95 : 0.92);
    propagator_.ticks += 20 * analysis_.involved().size();

    const double glue = analysis_.glue();
    recent_glue_ += (glue - recent_glue_) / std::min<double>(conflicts_, 32);
    usual_glue_ += (glue - usual_glue_) / std::min<double>(conflicts_, 8192);

    const Literals clause = analysis_.clause();
    backtrack(clause.size() == 1 ? 0 : propagator_.level_of(variable_of(clause[1])));
    propagator_.learn(clause, analysis_.glue());
}

void Solver::backtrack(std::uint32_t level) {
    if (level >= propagator_.level()) return;
    for (const Literal literal : propagator_.trail().subspan(propagator_.end_of_level(level))) {
        saved_[variable_of(literal)] = literal;
        activity_.insert(variable_of(literal));
    }
    propagator_.backtrack(level);
    if (level < assumed_level_) assumed_ = assumed_level_ = 0;
}

Literal Solver::next_decision() {
    while (propagator_.value(positive(activity_.top())) != Value::unknown) {
        activity_.pop();
        propagator_.ticks += 80;
    }
    if (aim_ == Aim::all_models) return positive(activity_.top());
    return (stable_ ? target_ : saved_)[activity_.top()];
}

bool Solver::should_restart() const {
    const std::uint64_t run = conflicts_ - last_restart_;
    if (aim_ == Aim::all_models) return run >= 50 * luby_.length();
    return stable_ ? run >= 512 * luby_.length() : run >= 2 && recent_glue_ > 1.1 * usual_glue_;
}

void Solver::restart() {
    last_restart_ = conflicts_;
    if (aim_ == Aim::all_models) {
        luby_.advance();
        return backtrack(assumed_level_);
    }
    // The decisions that would only be made again stay.
    const double next = activity_.score(variable_of(next_decision()));
    std::uint32_t level = assumed_level_;
    while (!stable_ && level < propagator_.level() &&
           activity_.score(variable_of(propagator_.trail()[propagator_.end_of_level(level)])) > next) {
        ++level;
    }
    if (stable_) luby_.advance();
    backtrack(level);
    if (ticks() >= next_switch_) {
        stable_ = !stable_;
        next_switch_ = ticks() + switching_interval * (1 + ++switches_ / 2);
        luby_ = {};
        target_length_ = 0;
        backtrack(0);
    }
    if (stable_ && conflicts_ >= next_rephasing_) rephase();
}

void Solver::note_progress() {
    const std::size_t length = propagator_.end_of_level(propagator_.level() - 1);
    if (length <= target_length_) return;
    target_length_ = length;
    for (const Literal literal : propagator_.trail().first(length)) target_[variable_of(literal)] = literal;
    propagator_.ticks += length;
}

void Solver::rephase() {
    backtrack(0);
    ++rephasings_;
    next_rephasing_ = conflicts_ + rephasing_interval * rephasings_;
    target_length_ = 0;
    if (rephasings_ % 2 == 1) {
        saved_ = target_;
        return;
    }
    for (Variable variable = 0; variable < saved_.size(); ++variable) {
        saved_[variable] = target_[variable] = positive(variable) ^ (rephasings_ % 4 == 0 ? 0 : random_.below(2));
    }
}

void Solver::reduce() {
    backtrack(0);
    ++reductions_;
    next_reduction_ = conflicts_ + static_cast<std::uint64_t>(reduction_interval * std::sqrt(reductions_ + 1));
    ClauseArena& clauses = propagator_.clauses();
    const bool crowded = clauses.end() > arena_limit_;
    std::vector<std::tuple<std::uint32_t, std::size_t, ClauseRef>> idle;
    for (ClauseRef at = 0; at != clauses.end(); at = clauses.after(at)) {
        const Clause clause = clauses[at];
        if (clause.glue() <= (crowded ? 0 : core_glue)) continue;
        if (clause.grace() > 0 && !crowded) {
            --clause.grace();
        } else {
            idle.emplace_back(clause.glue(), clause.literals().size(), at);
        }
    }
    std::ranges::sort(idle);
    std::vector<ClauseRef> garbage;
    for (std::size_t at = idle.size() / 4; at < idle.size(); ++at) garbage.push_back(std::get<2>(idle[at]));
    std::ranges::sort(garbage);
    propagator_.ticks += 100 * idle.size();
    propagator_.collect(garbage);
}

}  // namespace dlx::detail::learning
