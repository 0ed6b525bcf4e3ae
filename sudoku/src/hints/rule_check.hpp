#pragma once

#include <vector>

#include "dlx/model.hpp"
#include "hints/matrix.hpp"
#include "rules/board.hpp"

namespace dlx::sudoku::hinting {

/// What one rule says of the candidates of its own cells, knowing only which of those cells must differ. A rule
/// of the whole grid is taken a pair of cells at a time, or else this would be to solve the puzzle.
class RuleCheck {
public:
    /// The rule, and what the board refers to, must outlive it.
    RuleCheck(const Rule& rule, const rules::Board& board) : rule_(rule), board_(board) {}

    [[nodiscard]] const Rule& rule() const { return rule_; }

    /// Call it after `Matrix::reset`.
    void reset() { settled_at_ = SIZE_MAX; }

    /// Live options with which the rule cannot be obeyed, in order. They are taken to be removed before the next call.
    /// If it shows that the rule cannot be obeyed at all, they are all those of its cells. Throws `Budget::Expired`.
    std::vector<Option> unsupported(const Matrix& matrix, Budget& budget);

private:
    [[nodiscard]] std::size_t live_count(const Matrix& matrix) const;
    std::vector<Option> unsupported_in_pairs(const Matrix& matrix, Budget& budget) const;
    Model model_at(const Matrix& matrix);

    const Rule& rule_;
    rules::Board board_;
    /// Those that it speaks of, and how many candidates that left them. Until they lose one it has no news.
    Cells cells_;
    std::size_t settled_at_ = SIZE_MAX;
};

}  // namespace dlx::sudoku::hinting
