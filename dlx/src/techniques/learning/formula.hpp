#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace dlx::detail::learning {

using Variable = std::uint32_t;
/// Twice a variable, plus one if it is negated.
using Literal = std::uint32_t;
using Literals = std::span<const Literal>;

inline constexpr Literal no_literal = UINT32_MAX;

constexpr Literal positive(Variable variable) { return 2 * variable; }
constexpr Literal negation(Literal literal) { return literal ^ 1; }
constexpr Variable variable_of(Literal literal) { return literal / 2; }
constexpr bool is_negative(Literal literal) { return (literal & 1) != 0; }

/// At least `least` of the `literals` are true. No variable occurs twice.
struct Constraint {
    Literals literals;
    std::uint32_t least;

    [[nodiscard]] bool is_impossible() const { return least > literals.size(); }
    /// How many of the literals may be false.
    [[nodiscard]] std::size_t slack() const { return literals.size() - least; }
};

/// A conjunction of cardinality constraints, of which clauses and "at most one" are the two extremes.
class Formula {
public:
    explicit Formula(std::size_t variables) : variable_count_(variables) {}

    Literal add_variable() { return positive(variable_count_++); }

    void add_at_least(std::uint32_t least, Literals literals) {
        if (least == 0) return;
        literals_.insert(literals_.end(), literals.begin(), literals.end());
        ends_.push_back(literals_.size());
        leasts_.push_back(least);
    }
    void add_at_most(std::uint32_t most, Literals literals) {
        if (most >= literals.size()) return;
        add_at_least(literals.size() - most, literals);
        for (Literal& literal : std::span(literals_).last(literals.size())) literal = negation(literal);
    }
    void add_clause(Literals literals) { add_at_least(1, literals); }
    void add_clause(std::initializer_list<Literal> literals) { add_at_least(1, {literals.begin(), literals.size()}); }

    [[nodiscard]] std::size_t variable_count() const { return variable_count_; }
    [[nodiscard]] std::size_t constraint_count() const { return leasts_.size(); }
    /// The literals of all constraints together.
    [[nodiscard]] std::size_t length() const { return literals_.size(); }
    [[nodiscard]] Constraint operator[](std::size_t number) const {
        return {{literals_.data() + ends_[number], literals_.data() + ends_[number + 1]}, leasts_[number]};
    }

private:
    Variable variable_count_;
    std::vector<Literal> literals_;
    std::vector<std::size_t> ends_{0};
    std::vector<std::uint32_t> leasts_;
};

}  // namespace dlx::detail::learning
