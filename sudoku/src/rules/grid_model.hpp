#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dlx/model.hpp"
#include "dlx/sudoku/grid.hpp"
#include "grid/cells.hpp"

namespace dlx::sudoku {

/// Whether two digits go together.
using Suit = std::function<bool(int, int)>;

/// A model whose first variables are a grid's cells, in the terms that rules use. The grid must determine any others.
///
/// A variable holds a `Digit`. The functions here speak of the values that those stand for.
class GridModel {
public:
    GridModel(Shape shape, std::span<const Placement> candidates);

    [[nodiscard]] Shape shape() const { return shape_; }
    [[nodiscard]] Model& model() { return model_; }
    [[nodiscard]] Variable digit_in(Cell cell) { return is_mentioned_[cell] = true, Variable{cell}; }
    [[nodiscard]] Variables digits_in(const Cells& cells);
    /// The cells whose digits have been asked for.
    [[nodiscard]] Cells mentioned() const;

    /// It adds nothing for cells that are known to differ.
    void all_different(const Cells& cells);
    /// They differ, and each `Digit` of one of the sets is among them.
    void one_set_of(const Cells& cells, const std::vector<std::vector<Value>>& sets);
    /// The same for the sets that `may_join` lets grow, a digit at a time from the lowest. If they are too many to
    /// list, it says nothing and returns false.
    [[nodiscard]] bool try_sets(const Cells& cells, const std::function<bool(DigitSet, int digit)>& may_join);
    /// A group is sorted cells that have no repeat.
    void add_group(const Cells& cells);
    [[nodiscard]] const std::vector<Cells>& groups() const { return groups_; }
    /// Whether the model says that each house holds every digit, as that of a lone rule does not.
    bool has_houses = false;
    /// The most of them that lie in one group, or 1.
    [[nodiscard]] std::size_t most_different(Cells cells) const;

    void allow(Cell cell, const std::function<bool(int)>& suits);
    void relate(Cell one, Cell middle, Cell other, const std::function<bool(int, int, int)>& suit);
    void relate(Cell one, Cell other, const Suit& suit);
    /// If set, it gets the pairs in place of the model, with a suit that takes two of `Digit`.
    std::function<void(Cell, Cell, const Suit&)> on_pair;

    /// The digits of `left` sum to those of `right`, plus `excess`.
    void equate(const Cells& left, const Cells& right, int excess = 0);
    void weigh(const Cells& cells, const std::vector<Value>& weights, Value total);
    /// So many of the cells hold one of the digits.
    void occurs(const Cells& cells, const std::vector<int>& digits, Total times);

    /// The state after a digit at some place of the line, if it may stand there.
    using Step = std::function<std::optional<int>(int state, int place, int digit)>;
    /// The digits of the cells lead from state 0 to `end`, or without that to any state.
    void accept(const Cells& cells, const Step& step, std::optional<int> end = {});

    /// What `state` says for one of the numbers below `count` holds.
    void any_of(std::size_t count, const std::function<void(std::size_t)>& state);
    /// Whether what is said now need not hold. Nothing would then determine a new variable, so none may be added.
    [[nodiscard]] bool is_conditional() const { return depth_ > 0; }

private:
    Shape shape_;
    Model model_;
    std::vector<bool> is_mentioned_;
    std::vector<Cells> groups_;
    std::vector<std::vector<std::size_t>> groups_of_;  // Of each cell.
    std::vector<bool> is_nested_;                      // Of each constraint: whether an alternative has taken it.
    int depth_ = 0;
};

}  // namespace dlx::sudoku
