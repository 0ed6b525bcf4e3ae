#include "techniques/learning/propagator.hpp"

#include <algorithm>
#include <utility>

namespace dlx::detail::learning {
namespace {

enum class Form { impossible, units, pair, clause, group, counter };

Form form_of(const Constraint& constraint) {
    if (constraint.is_impossible()) return Form::impossible;
    if (constraint.slack() == 0) return Form::units;
    if (constraint.literals.size() == 2) return Form::pair;
    if (constraint.least == 1) return Form::clause;
    return constraint.slack() == 1 ? Form::group : Form::counter;
}

template <class Visit>
void for_each_of_form(const Formula& formula, Form form, Visit visit) {
    for (std::size_t number = 0; number < formula.constraint_count(); ++number) {
        if (form_of(formula[number]) == form) visit(formula[number]);
    }
}

}  // namespace

Propagator::Propagator(const Formula& formula)
    : values_(2 * formula.variable_count()),
      assignments_(formula.variable_count()),
      trail_(formula.variable_count()),
      watches_(values_.size()) {
    partners_ = {values_.size(), [&](auto add) {
                     for_each_of_form(formula, Form::pair, [&](Constraint pair) {
                         add(pair.literals[0], pair.literals[1]);
                         add(pair.literals[1], pair.literals[0]);
                     });
                 }};
    groups_ = {values_.size(), [&](auto add) {
                   for_each_of_form(formula, Form::group, [&](Constraint group) {
                       for (const Literal literal : group.literals) add(literal, group.literals);
                   });
               }};
    for_each_of_form(formula, Form::counter, [&](Constraint constraint) {
        const auto slack = static_cast<std::uint32_t>(constraint.slack());
        counters_.push_back({constraint.literals, slack, static_cast<std::uint32_t>(falsified_.size()), 0});
        falsified_.resize(falsified_.size() + slack + 1);
    });
    counters_of_ = {values_.size(), [&](auto add) {
                        for (std::uint32_t counter = 0; counter < counters_.size(); ++counter) {
                            for (const Literal literal : counters_[counter].literals) add(literal, counter);
                        }
                    }};
    for_each_of_form(formula, Form::clause, [&](Constraint clause) { watch(clauses_.add(clause.literals, 0, 0)); });
    for_each_of_form(formula, Form::impossible, [&](Constraint) { refuted_ = true; });
    for_each_of_form(formula, Form::units, [&](Constraint units) {
        for (const Literal literal : units.literals) fix(literal);
    });
}

void Propagator::decide(Literal literal) {
    level_starts_.push_back(assigned_);
    assign(literal, {});
}

void Propagator::fix(Literal literal) {
    if (value(literal) == Value::no) refuted_ = true;
    if (value(literal) == Value::unknown) assign(literal, {});
}

void Propagator::add(Literals clause) {
    std::vector<Literal> open;
    for (const Literal literal : clause) {
        if (value(literal) == Value::yes) return;
        if (value(literal) == Value::unknown) open.push_back(literal);
    }
    open.empty() ? refute() : open.size() == 1 ? fix(open[0]) : watch(clauses_.add(open, 0, 0));
}

void Propagator::learn(Literals literals, std::uint32_t glue) {
    if (literals.size() == 1) return fix(literals[0]);
    const ClauseRef clause = clauses_.add(literals, glue, 1);
    watch(clause);
    assign(literals[0], {Reason::clause, clause});
}

void Propagator::watch(ClauseRef clause) {
    const Literals literals = clauses_[clause].literals();
    watches_[literals[0]].push_back({literals[1], clause});
    watches_[literals[1]].push_back({literals[0], clause});
}

bool Propagator::fail(Reason reason, Literals literals) {
    conflict_reason_ = reason;
    conflict_ = literals;
    if (level() == 0) refuted_ = true;
    return false;
}

// Makes all of `literals` true, but for `falsified` itself.
inline bool Propagator::imply(Literal falsified, Literals literals) {
    ticks += 2 * literals.size();
    for (const Literal literal : literals) {
        const Value known = value(literal);
        if (known == Value::unknown) {
            assign(literal, {Reason::literal, falsified});
        } else if (known == Value::no && literal != falsified) {
            conflicting_pair_ = {falsified, literal};
            return fail({Reason::literal, falsified}, conflicting_pair_);
        }
    }
    return true;
}

// Every counter takes the literal, even after a conflict, so that backtracking can take it from all.
inline bool Propagator::count(Literal falsified) {
    bool consistent = true;
    for (const std::uint32_t number : counters_of_[falsified]) {
        Counter& counter = counters_[number];
        falsified_[counter.start + counter.count++] = falsified;
        ticks += 6;
        if (counter.count > counter.slack) {
            consistent = fail({Reason::counter, number}, {&falsified_[counter.start], counter.count});
        } else if (counter.count == counter.slack) {
            ticks += 2 * counter.literals.size();
            for (const Literal literal : counter.literals) {
                if (value(literal) == Value::unknown) assign(literal, {Reason::counter, number});
            }
        }
    }
    return consistent;
}

inline bool Propagator::visit_watches(Literal falsified) {
    std::vector<Watch>& watches = watches_[falsified];
    const Value* const values = values_.data();
    const auto is_open = [values](Literal literal) { return values[literal] != Value::no; };
    const auto end = watches.end();
    auto kept = watches.begin();
    auto next = watches.begin();
    Ticks work = 3 * watches.size();
    bool consistent = true;
    while (next != end) {
        const Watch watch = *kept++ = *next++;
        if (values[watch.blocker] == Value::yes) continue;
        work += 20;
        const Clause clause = clauses_[watch.clause];
        const std::span<Literal> literals = clause.literals();
        const Literal other = literals[0] ^ literals[1] ^ falsified;
        if (values[other] == Value::yes) {
            kept[-1].blocker = other;
            continue;
        }
        // Going round from where the last search ended keeps a long clause from being read over and over.
        const std::size_t cursor = clause.cursor();
        std::size_t at = cursor;
        while (at < literals.size() && !is_open(literals[at])) ++at;
        work += at - cursor;
        if (at == literals.size()) {
            for (at = 2; at < cursor && !is_open(literals[at]);) ++at;
            work += at;
            if (at == cursor) at = 0;
        }
        if (at != 0 && values[literals[at]] == Value::yes) {
            clause.cursor() = at;
            kept[-1].blocker = literals[at];
            continue;
        }
        literals[0] = other;
        if (at != 0) {
            clause.cursor() = at;
            literals[1] = std::exchange(literals[at], falsified);
            watches_[literals[1]].push_back({other, watch.clause});
            --kept;
            continue;
        }
        literals[1] = falsified;
        if (values[other] == Value::no) {
            consistent = fail({Reason::clause, watch.clause}, literals);
            break;
        }
        assign(other, {Reason::clause, watch.clause});
    }
    watches.erase(kept, next);
    ticks += work;
    return consistent;
}

bool Propagator::propagate() {
    while (propagated_ < assigned_) {
        // These are cheap and give the shortest reasons, so they go first.
        while (implied_ < assigned_) {
            const Literal falsified = negation(trail_[implied_++]);
            ticks += 20;
            if (!imply(falsified, partners_[falsified])) return false;
            for (const Literals group : groups_[falsified]) {
                if (!imply(falsified, group)) return false;
            }
        }
        const Literal falsified = negation(trail_[propagated_++]);
        if (!counters_.empty() && !count(falsified)) return false;
        if (!visit_watches(falsified)) return false;
    }
    return true;
}

void Propagator::backtrack(std::uint32_t level) {
    if (level >= this->level()) return;
    const std::uint32_t keep = level_starts_[level];
    for (std::uint32_t at = keep; at < propagated_ && !counters_.empty(); ++at) {
        for (const std::uint32_t counter : counters_of_[negation(trail_[at])]) --counters_[counter].count;
    }
    for (const Literal literal : trail().subspan(keep)) values_[literal] = values_[negation(literal)] = Value::unknown;
    assigned_ = implied_ = propagated_ = keep;
    level_starts_.resize(level);
}

void Propagator::collect(std::span<const ClauseRef> garbage) {
    ClauseArena old = std::exchange(clauses_, {});
    for (std::vector<Watch>& watches : watches_) {
        // A list that was once long would otherwise keep its memory for good.
        if (watches.capacity() > 4 * watches.size() + 16) watches = std::vector<Watch>();
        watches.clear();
    }
    std::vector<Literal> open;
    for (ClauseRef at = 0; at != old.end(); at = old.after(at)) {
        if (!garbage.empty() && garbage.front() == at) {
            garbage = garbage.subspan(1);
            continue;
        }
        const Clause clause = old[at];
        if (std::ranges::any_of(clause.literals(), [&](Literal literal) { return value(literal) == Value::yes; }))
            continue;
        open.clear();
        for (const Literal literal : clause.literals()) {
            if (value(literal) == Value::unknown) open.push_back(literal);
        }
        watch(clauses_.add(open, clause.glue(), clause.grace()));
    }
    ticks += 3 * (old.end() + watches_.size());
}

}  // namespace dlx::detail::learning
