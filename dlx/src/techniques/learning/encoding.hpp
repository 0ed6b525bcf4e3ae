#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include "dlx/search.hpp"
#include "dlx/technique.hpp"
#include "engine/step.hpp"
#include "techniques/learning/columns.hpp"
#include "techniques/learning/formula.hpp"
#include "techniques/learning/tables.hpp"

namespace dlx::detail::learning {

/// About what it takes to encode a problem and hand it to a solver, and the most that is worth taking. That cannot be
/// interrupted, and memory grows with it.
Ticks set_up_ticks(const Problem& problem);
inline constexpr Ticks longest_set_up = 300'000'000;

/// A problem as a formula, whose models are its solutions, one for one. The first variables are its options, and the
/// rest are about the colours of items. The problem must outlive the encoding.
class Encoding {
public:
    enum class Tables {
        as_options,
        /// Those of `tables.hpp` become clauses about colours, and their options have no variables.
        as_clauses,
    };

    Encoding(const Problem& problem, Tables tables);

    [[nodiscard]] const Formula& formula() const { return formula_; }
    /// The literal that says that an option is chosen, or `no_literal` for the row of a table that became clauses.
    [[nodiscard]] Literal chosen(Option option) const { return options_[index(option)]; }
    /// Whether some literals together say what the step does. None say that such a row is not chosen.
    [[nodiscard]] bool can_say(Step step) const { return step.takes() || chosen(step.option()) != no_literal; }
    [[nodiscard]] std::vector<Literal> literals_of(std::span<const Step> steps) const;
    /// The solution that a model stands for, in no particular order.
    [[nodiscard]] Solution decode(const std::function<bool(Literal)>& is_true) const;

private:
    /// These stand for what is known, and never reach the formula.
    static constexpr Literal truth = no_literal - 3;
    static constexpr Literal falsity = negation(truth);

    /// The literals of a secondary item.
    struct ColourLiterals {
        /// That it has each colour. An item that only additions hold needs none.
        std::vector<Literal> is;
        /// That its rank is at least 0, 1 and so on, up to one too many. Only additions need these.
        std::vector<Literal> at_least;
        /// A primary item whose options tell its colours apart, and lend them their own literals.
        std::optional<Item> lender;
    };

    /// A colour's rank, and a literal that allows it.
    using Support = std::pair<Rank, Literal>;

    void number_options(Tables tables);
    void lend_literals(Item item);
    void number_colours();
    void add_ladder(Item item);
    /// That the number of the item's colour is at least so high.
    [[nodiscard]] Literal at_least(Item item, std::int64_t number) const;

    void add_pair(Item item);
    void add_boolean(Item item, const std::vector<Cube>& nogoods);
    void add_addition(Item item, std::int64_t offset);
    void add_primary(Item item);
    void add_secondaries();
    void add_secondary(Item item, const std::vector<Support>& supports);
    void require_support(Item item, const std::vector<Support>& supports);
    /// Unlike the formula, these take `truth`, `falsity` and a variable twice.
    void add_clause(Literals literals);
    void add_clause(std::initializer_list<Literal> literals) {
        add_clause(Literals(literals.begin(), literals.size()));
    }

    const Problem& problem_;
    Columns columns_;
    Formula formula_{0};
    std::vector<std::pair<Item, Table>> tables_;  // Those that become clauses.
    std::vector<bool> is_table_;
    std::vector<Literal> options_;  // `no_literal` for the row of such a table.
    std::vector<ColourLiterals> colour_literals_;
    std::vector<Literal> clause_;
};

}  // namespace dlx::detail::learning
