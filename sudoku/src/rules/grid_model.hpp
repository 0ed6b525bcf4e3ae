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
class GridModel {
public:
    GridModel(int side, std::span<const Placement> candidates);

    [[nodiscard]] int side() const { return side_; }
    [[nodiscard]] Model& model() { return model_; }
    [[nodiscard]] Variable digit_in(Cell cell) { return is_mentioned_[cell] = true, Variable{cell}; }
    [[nodiscard]] Variables digits_in(const Cells& cells);
    /// The cells whose digits have been asked for.
    [[nodiscard]] Cells mentioned() const;

    /// It adds nothing for cells that are known to differ.
    void all_different(const Cells& cells);
    /// A group is sorted cells that have no repeat.
    void add_group(const Cells& cells);
    [[nodiscard]] const std::vector<Cells>& groups() const { return groups_; }
    /// The most of them that lie in one group, or 1.
    [[nodiscard]] std::size_t most_different(Cells cells) const;

    void relate(Cell one, Cell other, const Suit& suit);
    /// If set, it gets the pairs in place of the model.
    std::function<void(Cell, Cell, const Suit&)> on_pair;

    /// The digits of `left` sum to those of `right`, plus `excess`.
    void equate(const Cells& left, const Cells& right, int excess = 0);

    /// The state after a digit, if it may stand there. No way leads back to a state but a step that stays in it.
    using Step = std::function<std::optional<int>(int state, int digit)>;
    /// The digits of the cells lead from state 0 to `end`.
    void accept(const Cells& cells, const Step& step, int end);

private:
    int side_;
    Model model_;
    std::vector<bool> is_mentioned_;
    std::vector<Cells> groups_;
    std::vector<std::vector<std::size_t>> groups_of_;  // Of each cell.
};

}  // namespace dlx::sudoku
