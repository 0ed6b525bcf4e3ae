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
    number_and_cell,
    cell_and_digits,
    number_and_line,  ///< A row or column, which reads the same from both ends.
    line_and_ends,    ///< The same, but text may give a number for each end, and so make two rules.
    slope,            ///< 1 for rising or -1 for falling.
    labels,           ///< A number from 1 to the side for each cell.
};

/// Where a rule is drawn, from back to front. The grid's lines and digits come between `lines` and `marks`.
enum class Layer { shading, bulbs, lines, marks, margin, caption };

/// The names of some kinds of rule, with empty ones to fill up.
using Marks = std::array<std::string_view, 2>;

struct Kind {
    /// In the plain form, and in ISS's text.
    std::string_view name;
    std::string_view iss_name;
    Takes takes;
    /// Whether a full grid obeys the rule.
    bool (*holds)(const Rule&, const Board&, const Grid&);
    void (*encode)(const Rule&, const Board&, GridModel&);
    Layer layer = Layer::caption;
    /// A rule with nothing to draw is named under the grid.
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

/// Such as `r1c3`.
std::string cell_name(Cell cell, Shape shape);

// For `check_arguments`.

void require_distinct_cells(const Rule& rule, const Board& board);
void require_touching_cells(const Rule& rule, const Board& board);
/// `what` is such as "sum".
void require_range(const Rule& rule, std::string_view what, int low, int high);

}  // namespace dlx::sudoku::rules
