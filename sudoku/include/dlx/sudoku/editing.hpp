#pragma once

/// Changing a puzzle in its text, as an editor does. These may be called from any thread.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/sudoku/text.hpp"

namespace dlx::sudoku {

/// A rule that `Draft::with_rule` can put on a grid.
struct RuleKind {
    std::string_view name;
    /// As in a legend. It is empty for a rule that is not drawn.
    std::string meaning;
    /// What it needs, in words for a form. Each is empty if it needs none.
    std::string value;
    std::string_view cells;
};

/// By name.
[[nodiscard]] std::vector<RuleKind> rule_kinds();

/// A text, and one of its puzzles. A text of nothing but comments has an empty 9×9 grid.
///
/// Each change gives a new text, which keeps as much of the old as can be read back as the changed puzzle. At worst
/// all of its puzzles are typed afresh. They throw `Error` for what does not fit the grid, and beyond
/// `max_side_with_rules`.
class Draft {
public:
    /// Takes the puzzle at `index`, from 0, or else the last. Throws `ReadError` for a fault anywhere in the text.
    explicit Draft(std::string_view text, std::size_t index = 0, const ReadSettings& settings = {});

    [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
    [[nodiscard]] std::size_t index() const { return index_; }
    [[nodiscard]] std::size_t puzzle_count() const { return puzzle_count_; }
    /// As `write_rules` has them, but for the size.
    [[nodiscard]] std::vector<std::string> rules() const;

    /// A digit of 0 empties the cells. Their pencil marks go.
    [[nodiscard]] std::string with_digit(std::span<const std::uint32_t> cells, Digit digit) const;
    /// The cells are in the order in which they were picked.
    [[nodiscard]] std::string with_rule(std::string_view name, std::string_view value,
                                        std::span<const std::uint32_t> cells) const;
    /// One of `rules`.
    [[nodiscard]] std::string without_rule(std::string_view rule) const;

private:
    [[nodiscard]] std::string with_lines(std::string_view lines) const;
    [[nodiscard]] std::string rewritten(const Puzzle& wanted, const std::string& edited_lines) const;

    std::string text_;
    ReadSettings settings_;
    Puzzle puzzle_;
    std::size_t index_ = 0;
    std::size_t puzzle_count_ = 0;
    /// The puzzle's own lines, and where they start in the text.
    std::string lines_;
    std::size_t start_ = 0;
};

/// Writes a puzzle for people, with its rules and pencil marks. Throws `Error` as `write_candidate_grid` does.
[[nodiscard]] std::string write_draft(const Grid& grid, const Variant& variant,
                                      const Layout& layout = {Layout::Style::pretty});

}  // namespace dlx::sudoku
