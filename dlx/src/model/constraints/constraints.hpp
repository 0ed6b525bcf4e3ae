#pragma once

/// The kinds of constraint, each of which is one file of this folder. What they are given has been checked, and they
/// keep no reference to the domains.

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "model/condition.hpp"

namespace dlx::modelling {

/// No variable is repeated in these two. Each set has as many values as there are variables, which are direct.
SharedCondition all_different(Vars vars, const Domains& domains);
SharedCondition value_sets(Vars vars, std::vector<Word> sets);

/// The rows of a table, which tables on other variables may share.
struct Rows {
    /// The rows that have each value of a column, as bit sets end to end. A column of many values has none.
    struct Column {
        std::vector<Value> values;
        std::vector<Word> supports;
    };

    Rows(std::size_t columns, std::vector<Value> all) : width(columns), entries(std::move(all)) {}

    [[nodiscard]] std::size_t count() const { return entries.size() / width; }
    /// They are made when they are first needed.
    [[nodiscard]] const std::vector<Column>& columns() const;

    std::size_t width;
    std::vector<Value> entries;

private:
    mutable std::once_flag indexed_;
    mutable std::vector<Column> columns_;
};

SharedCondition table(const Vars& vars, std::shared_ptr<const Rows> rows);

/// A variable, and what each of its values adds to a sum, by rank.
struct Term {
    Var var;
    std::vector<Value> amounts;
};

/// The magnitudes of the amounts sum to at most `max_total_cost`.
SharedCondition sum(std::vector<Term> terms, Value low, Value high, const Domains& domains);
/// A sum that stays at or below a ceiling, which may fall during a search.
SharedCondition objective(std::vector<Term> terms, const std::atomic<Value>& ceiling, const Domains& domains);

/// The values that the variables of an `Equation` may have.
inline constexpr Word small_values = INT32_MAX;
/// An equation that knows which of its terms differ: those of each part.
SharedCondition split_sum(const std::vector<Vars>& added, const std::vector<Vars>& subtracted, Value total,
                          const Domains& domains, const std::vector<Multiple>& heavy = {});

/// Throws `TooLarge` beyond `most` steps.
SharedCondition automaton(Vars vars, Value start, std::vector<Transition> transitions, std::vector<Value> accepting,
                          const Domains& domains, std::size_t most);

/// An edge between points that are numbered without gaps.
struct Link {
    static constexpr Var always = UINT32_MAX;

    std::uint32_t one;
    std::uint32_t other;
    Var var;
};

SharedCondition loop(std::size_t points, std::vector<Link> links);
SharedCondition connected(Vars points, std::vector<Link> links);
SharedCondition any_of(std::vector<std::vector<SharedCondition>> alternatives);
SharedCondition user_constraint(UserConstraint constraint);
/// Of the options that hold a secondary item, given as variables, those that are chosen agree on its colour.
SharedCondition secondary_item(Vars options, std::vector<Colour> colours);

}  // namespace dlx::modelling
