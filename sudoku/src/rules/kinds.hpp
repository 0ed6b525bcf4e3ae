#pragma once

/// The kinds of rule. Each is defined in a file of this folder, and listed in kinds.cpp.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "rules/board.hpp"

namespace dlx::sudoku {
class Canvas;
class GridModel;
}  // namespace dlx::sudoku

namespace dlx::sudoku::rules {

/// What a rule takes, which also decides how it is read and written.
enum class Takes {
    nothing,
    cells,             ///< One or more.
    number_and_cells,  ///< One number, and one or more cells.
    numbers_and_cells,
    number_and_cell,
    cell_and_digits,
    number_and_line,  ///< A row or column, which reads the same from both ends.
    line_and_ends,    ///< The same, but text may give a number for each end, and so make two rules.
    slope,            ///< 1 for rising or -1 for falling.
    labels,           ///< A number from 1 to the side for each cell.
    groups,           ///< Cells, and for numbers the sizes of the two or more groups that they fall into.
    pattern_and_cells,
    rules,
};

/// Where a rule is drawn, from back to front. The grid's lines and digits come between `lines` and `marks`.
enum class Layer { shading, bulbs, lines, marks, margin, caption };

/// The names of some kinds of rule, with empty ones to fill up.
using Marks = std::array<std::string_view, 4>;

struct Kind {
    /// In the plain form, and in ISS's text. A rule that ISS lacks speaks only of pairs, or of single cells.
    std::string_view name;
    std::string_view iss_name;
    /// For a legend, with `#` for the rule's first number.
    std::string_view meaning;
    Takes takes;
    /// Whether a full grid obeys the rule.
    bool (*holds)(const Rule&, const Board&, const Grid&);
    void (*encode)(const Rule&, const Board&, GridModel&);
    Layer layer = Layer::caption;
    /// A rule with nothing to draw is only in the legend.
    void (*draw)(const Rule&, const Board&, Canvas&) = nullptr;
    /// Throws `Error` for what `takes` lets through and the rule does not.
    void (*check_arguments)(const Rule&, const Board&) = nullptr;
    /// The number that text may leave out.
    std::optional<int> usual_number = {};
    /// A strict rule speaks of the places where there is no rule of these kinds.
    Marks marks = {};
};

std::span<const Kind* const> kinds();

/// Throws `Error` for an unknown name.
const Kind& kind_of(const Rule& rule);

/// Throws `Error` unless the rule is known and fits the board. The functions of its kind rely on that.
void validate(const Rule& rule, const Board& board);

/// What tells a rule from others of its kind, from 1. Those with one pattern share it.
std::string ordinal(const Rule& rule, const Board& board);

/// Such as `r1c3`.
std::string cell_name(Cell cell, Shape shape);
std::string joined_numbers(std::span<const int> numbers, std::string_view between);

// For `check_arguments`.

void require_distinct_cells(const Rule& rule, const Board& board);
void require_touching_cells(const Rule& rule, const Board& board);
template <std::size_t least>
void require_cells(const Rule& rule, const Board& /*board*/) {
    if (rule.cells.size() < least) throw Error(rule.name + " needs at least " + std::to_string(least) + " cells");
}
void require_one_to_nine(const Rule& rule, const Board& board);
void require_digits(const Rule& rule, const Board& board);
/// That the number lies in that range, or could be the sum of so many digits. A choice need not be possible.
void require_sum(const Rule& rule, const Board& board, int low, int high);
void require_sum(const Rule& rule, const Board& board, std::size_t digits);
/// `what` is such as "sum".
void require_range(const Rule& rule, std::string_view what, int low, int high);

}  // namespace dlx::sudoku::rules
