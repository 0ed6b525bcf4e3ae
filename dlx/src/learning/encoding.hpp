#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "dlx/search.hpp"
#include "learning/formula.hpp"
#include "learning/lists.hpp"
#include "schedule/technique.hpp"

namespace dlx::detail::learning {

/// The literal that says that an option is chosen.
constexpr Literal chosen(Option option) { return positive(static_cast<Variable>(option)); }

/// Whether the option has a primary item.
bool can_be_chosen(const Problem& problem, Option option);

/// About what it takes to encode a problem and hand it to a solver, and the most that is worth taking. That cannot be
/// interrupted, and memory grows with it.
Ticks set_up_ticks(const Problem& problem);
inline constexpr Ticks longest_set_up = 300'000'000;

/// A problem as a formula. The first variables are its options, and the rest say that an item has a colour.
///
/// A *table* is an item to be covered once whose options hold nothing else but colours, all of the same items: it only
/// says which colours go together. The problem must outlive the encoding.
class Encoding {
public:
    enum class Tables {
        /// Models and solutions correspond one to one.
        as_options,
        /// Small tables become clauses about colours, and the variables of their options are false.
        as_clauses,
    };

    Encoding(const Problem& problem, Tables tables);

    [[nodiscard]] const Formula& formula() const { return formula_; }
    /// The solution that a model stands for, in no particular order.
    [[nodiscard]] Solution decode(const std::function<bool(Literal)>& is_true) const;

private:
    struct Shade {
        Colour colour;
        Literal literal;
    };

    /// A colour's literal, and a literal that allows it.
    using Support = std::pair<Literal, Literal>;

    [[nodiscard]] Literal literal_of(Use use) const;
    /// The literals of an item's `columns_`, as each of its options has them, row after row.
    [[nodiscard]] std::vector<Literal> rows_of(Item item) const;

    void find_colours();
    void find_columns();
    void number_colours();
    bool add_table(Item item);
    bool add_boolean_table(Literals rows, std::size_t width);
    void add_primary(Item item);
    void add_secondary(Item item, std::vector<Support>& supports);
    void require_support(Item item, std::vector<Support>& supports);

    const Problem& problem_;
    Formula formula_;
    Lists<Option> holders_;  // Of each item, without the options that are never chosen.
    std::vector<std::vector<Item>>
        columns_;                  // Of an item that must be covered: those that all its options colour, sorted.
    std::vector<bool> is_column_;  // Of each item. Then every solution gives it a colour.
    std::vector<std::vector<Shade>> shades_;  // Of each item, by ascending colour.
    std::vector<Item> tables_;                // Those that became clauses.
    std::vector<bool> in_table_;              // Their options.
};

}  // namespace dlx::detail::learning
