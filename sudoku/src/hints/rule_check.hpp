#pragma once

#include <span>
#include <vector>

#include "dlx/model.hpp"
#include "hints/table.hpp"
#include "rules/board.hpp"

namespace dlx::sudoku::hinting {

/// What one rule says of the candidates of its own cells, knowing only which of those cells must differ. For a rule
/// of the whole grid that would be to solve the puzzle, so it is taken a pair of cells at a time, or else alone.
class RuleCheck {
public:
    /// The rule, and what the board refers to, must outlive it.
    RuleCheck(const Rule& rule, const rules::Board& board)
        : rule_(rule), board_(board), is_pairwise_(is_for_whole_grid(rule)) {}

    [[nodiscard]] const Rule& rule() const { return rule_; }

    /// Call it after `Matrix::reset`.
    void reset() {
        settled_at_ = tabulated_at_ = SIZE_MAX;
        tables_.clear();
    }

    /// Live options with which the rule cannot be obeyed, in order. They are taken to be removed before the next call.
    /// If it shows that the rule cannot be obeyed at all, they are all those of its cells. Throws `Budget::Expired`.
    std::vector<Option> unsupported(const Matrix& matrix, Budget& budget);

    /// One for the rule, or none while it has too many ways; or one for each of its pairs. Throws `Budget::Expired`.
    std::span<const Table> tables(const Matrix& matrix, Budget& budget);

private:
    [[nodiscard]] std::size_t live_count(const Matrix& matrix) const;
    void for_each_pair(const Matrix& matrix, Budget& budget, const auto& visit);
    std::vector<Option> unsupported_in_pairs(const Matrix& matrix, Budget& budget);
    void tabulate_pairs(const Matrix& matrix, Budget& budget);
    void tabulate(const Matrix& matrix, Budget& budget);
    Model model_at(const Matrix& matrix);

    const Rule& rule_;
    rules::Board board_;
    /// True of a rule of the whole grid, until it is seen to speak of more than pairs.
    bool is_pairwise_;
    /// Those that it speaks of, and how many candidates that left them. Until they lose one it has no news.
    Cells cells_;
    std::size_t settled_at_ = SIZE_MAX;
    std::vector<Table> tables_;
    /// Their candidates when a table was last tried.
    std::size_t tabulated_at_ = SIZE_MAX;
};

}  // namespace dlx::sudoku::hinting
