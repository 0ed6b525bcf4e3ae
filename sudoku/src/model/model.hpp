#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dlx/problem.hpp"
#include "dlx/sudoku/grid.hpp"
#include "model/cells.hpp"
#include "model/constraints.hpp"

namespace dlx {
class Budget;
}  // namespace dlx

namespace dlx::sudoku {

/// A number that a solution fixes, such as a cell's digit or a partial sum: a secondary item, with a colour a value.
enum class Variable : std::uint32_t {};

struct Assignment {
    Variable variable;
    int value;
};

/// That the digits of `left` sum to those of `right`, plus `excess`.
struct Equation {
    Cells left;
    Cells right = {};
    int excess = 0;
};

/// The terms in which rules turn themselves into items and options.
///
/// Solutions must stay one for one with grids. So the grid has to determine each variable, and the alternatives of a
/// choice have to exclude each other.
class Model {
public:
    /// Items go into the problem at once, and options only with `add_options`.
    Model(Problem& problem, int side, std::span<const Placement> candidates, bool is_named, Budget& budget);

    [[nodiscard]] int side() const { return side_; }

    // Cells.

    [[nodiscard]] static Variable digit_in(Cell cell) { return Variable{cell}; }
    /// The digits that any of them may hold.
    [[nodiscard]] DigitSet candidates(const Cells& cells) const;
    void restrict(Cell cell, DigitSet digits);
    void all_different(const Cells& cells);
    /// The same, where other items already see to it.
    void assume_different(const Cells& cells);
    [[nodiscard]] bool are_different(const Cells& cells) const;
    /// The largest part of `cells` that is known to have no repeat. Both are sorted.
    [[nodiscard]] Cells largest_different_part(const Cells& cells) const;
    /// Sorted cells that have no repeat.
    [[nodiscard]] const std::vector<Cells>& groups() const { return groups_; }
    /// So many of the cells hold one of the digits.
    void count(const Cells& cells, DigitSet digits, Multiplicity times);
    /// Makes the cells differ. Each digit gets a *share*: a variable that is the digit if they hold it, and else 0.
    const std::vector<Variable>& shares_in(Cells cells);
    /// Where a row or column has the digit, from 0.
    Variable place_in(const Cells& line, int digit);

    // Variables.

    /// The values ascend, and none is negative.
    Variable add_variable(std::vector<int> values);
    Variable add_variable(int low, int high);
    [[nodiscard]] const std::vector<int>& values(Variable variable) const { return variables_[slot(variable)].values; }
    /// Takes away the values outside a range, and says whether there were any.
    bool narrow(Variable variable, int low, int high);

    // Choices.

    /// Starts a primary item, which takes exactly one of the alternatives that follow.
    void begin_choice();
    /// Adds an option, unless one of its values is impossible.
    void allow(std::span<const Assignment> alternative);
    void allow(std::initializer_list<Assignment> alternative) { allow({alternative.begin(), alternative.size()}); }
    /// A choice among the pairs of values that suit.
    void relate(Variable one, Variable other, const std::function<bool(int, int)>& suit);

    /// The choices that `encode` makes say no more than `choice` does.
    void restate(OneOf choice, const std::function<void()>& encode);

    /// Equations wait for `finish`, when it is known which cells differ.
    void equate(Equation equation) { equations_.push_back(std::move(equation)); }

    /// What the rules have said, with the sums that it implies, unless they needed variables or counts. Not after
    /// `finish`.
    [[nodiscard]] std::optional<Constraints> constraints() const;

    // What the encoding calls, in this order.

    /// For a caller that wants only `constraints`: the choices are to make no options.
    void omit_options() { omits_options_ = true; }
    /// The items that follow are `prefix.1`, `prefix.2` and so on.
    void name_items(std::string prefix);
    void finish();
    [[nodiscard]] bool allows(Placement placement) const;
    /// Appends what a placement's option holds for the sake of the rules.
    void add_uses(Placement placement, std::vector<Use>& uses) const;
    void add_options();

private:
    struct Record {
        std::vector<int> values;
        /// A variable that nothing mentions has none.
        std::optional<Item> item = {};
    };

    static std::size_t slot(Variable variable) { return static_cast<std::size_t>(variable); }
    [[nodiscard]] std::size_t slot(Cell cell, int digit) const { return std::size_t{cell} * side_ + digit - 1; }
    [[nodiscard]] bool can_be(Assignment assignment) const;
    std::string next_name();
    Use use_of(Assignment assignment);
    void add_to_placements(const Cells& cells, int digit, Use use);

    Problem& problem_;
    Budget& budget_;
    int side_;
    bool is_named_;
    bool omits_options_ = false;
    std::string prefix_;
    std::size_t named_ = 0;

    std::vector<Record> variables_;  // The cells come first.
    std::vector<Colour> colours_;    // Of each value.
    std::vector<Cells> groups_;
    std::vector<std::vector<std::size_t>> groups_of_;  // Of each cell.
    std::map<Cells, std::vector<Variable>> shares_;
    std::vector<Equation> equations_;
    /// The relations and sets of digits, for as long as they are all that the choices say.
    std::optional<Constraints> plain_;

    std::vector<std::vector<Use>> placement_uses_;
    Item choice_{};
    std::vector<Use> uses_;  // Of the options, end to end.
    std::vector<std::size_t> ends_{0};
};

}  // namespace dlx::sudoku
