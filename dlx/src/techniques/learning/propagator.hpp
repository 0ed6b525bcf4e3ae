#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "dlx/technique.hpp"
#include "problem/lists.hpp"
#include "techniques/learning/clauses.hpp"
#include "techniques/learning/formula.hpp"

namespace dlx::detail::learning {

enum class Value : std::int8_t { no = -1, unknown = 0, yes = 1 };

/// Why a literal is true, or why there is a conflict.
struct Reason {
    enum Kind : std::uint32_t { decision, literal, clause, counter };

    Kind kind = decision;
    /// A false literal, a `ClauseRef`, or a counter's number.
    std::uint32_t source = 0;
};

/// A partial assignment, and all that unit propagation draws from it.
///
/// Only clauses are stored as clauses. "At most one" is a scan of its members, and any other cardinality constraint is
/// a counter of its false literals, which are also its reason. The formula must outlive the propagator.
class Propagator {
public:
    explicit Propagator(const Formula& formula);

    [[nodiscard]] std::size_t variable_count() const { return assignments_.size(); }
    [[nodiscard]] Value value(Literal literal) const { return values_[literal]; }
    /// The true literals, in the order of assignment.
    [[nodiscard]] Literals trail() const { return {trail_.data(), assigned_}; }
    /// How many decisions are open, and how long the trail was before decision `level + 1`.
    [[nodiscard]] std::uint32_t level() const { return level_starts_.size(); }
    [[nodiscard]] std::uint32_t end_of_level(std::uint32_t level) const { return level_starts_[level]; }
    /// Whether the formula is known to have no model.
    [[nodiscard]] bool refuted() const { return refuted_; }

    /// These are about an assigned variable.
    [[nodiscard]] std::uint32_t level_of(Variable variable) const { return assignments_[variable].level; }
    [[nodiscard]] std::uint32_t position_of(Variable variable) const { return assignments_[variable].position; }
    [[nodiscard]] const Reason& reason_of(Variable variable) const { return assignments_[variable].reason; }
    /// The false literals that forced it. Not for a decision, nor at level 0.
    [[nodiscard]] Literals antecedents(Variable variable) {
        const Reason& reason = assignments_[variable].reason;
        if (reason.kind == Reason::literal) return {&reason.source, 1};
        if (reason.kind == Reason::clause) return clauses_[reason.source].literals().subspan(1);
        return {&falsified_[counters_[reason.source].start], counters_[reason.source].slack};
    }

    void decide(Literal literal);
    /// Adds a unit clause. Only at level 0.
    void fix(Literal literal);
    /// Adds a clause that is kept for good. Only at level 0.
    void add(Literals clause);
    /// Adds the empty clause.
    void refute() { refuted_ = true; }
    /// Adds a clause and makes its first literal true. The others are false, and the second of them was so last.
    void learn(Literals literals, std::uint32_t glue);
    /// False at a conflict.
    bool propagate();
    /// After a conflict: literals that are all false and must not be, and the constraint that says so.
    [[nodiscard]] Literals conflict() const { return conflict_; }
    [[nodiscard]] Reason conflict_reason() const { return conflict_reason_; }
    void backtrack(std::uint32_t level);

    [[nodiscard]] ClauseArena& clauses() { return clauses_; }
    /// Drops these clauses, given in ascending order, and what the fixed literals make needless. Only at level 0, after
    /// propagation. Every `ClauseRef` changes.
    void collect(std::span<const ClauseRef> garbage);

    /// The work of the whole learner, to which its other parts add.
    Ticks ticks = 0;

private:
    struct Assignment {
        Reason reason;
        std::uint32_t level = 0;
        std::uint32_t position = 0;
    };
    struct Watch {
        Literal blocker;  // While it is true, the clause need not be read.
        ClauseRef clause;
    };
    struct Counter {
        Literals literals;
        std::uint32_t slack;
        std::uint32_t start;  // In `falsified_`.
        std::uint32_t count;
    };

    void assign(Literal literal, Reason reason) {
        values_[literal] = Value::yes;
        values_[negation(literal)] = Value::no;
        assignments_[variable_of(literal)] = {reason, level(), assigned_};
        trail_[assigned_++] = literal;
    }
    void watch(ClauseRef clause);
    bool fail(Reason reason, Literals literals);
    bool imply(Literal falsified, Literals literals);
    bool count(Literal falsified);
    bool visit_watches(Literal falsified);

    std::vector<Value> values_;
    std::vector<Assignment> assignments_;
    std::vector<Literal> trail_;
    std::vector<std::uint32_t> level_starts_;
    std::uint32_t assigned_ = 0;
    std::uint32_t implied_ = 0;     // The trail before this has been through `imply`,
    std::uint32_t propagated_ = 0;  // and before this through everything.
    bool refuted_ = false;

    // Each is indexed by the literal that has become false.
    FlatLists<Literal> partners_;  // In clauses of two.
    FlatLists<Literals> groups_;   // All but one of each must be true.
    FlatLists<std::uint32_t> counters_of_;
    std::vector<std::vector<Watch>> watches_;

    ClauseArena clauses_;
    std::vector<Counter> counters_;
    std::vector<Literal> falsified_;  // For each counter, a stack of the literals that it has counted.

    Literals conflict_;
    Reason conflict_reason_;
    std::array<Literal, 2> conflicting_pair_{};
};

}  // namespace dlx::detail::learning
