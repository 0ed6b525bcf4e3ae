#pragma once

/// What one line of a Sudoku file is, as far as the line alone can tell.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "text/marks.hpp"
#include "text/words.hpp"

namespace dlx::sudoku::text {

/// The fewest cells in a row. Anything shorter is a heading, such as a puzzle's number.
inline constexpr std::size_t shortest_row = 4;
inline constexpr std::size_t shortest_puzzle = shortest_row * shortest_row;

struct Line {
    enum class Kind {
        end,       ///< Past the last line.
        binary,    ///< It holds a NUL.
        overlong,  ///< A piece of one that is longer than `max_line_length`.
        title,     ///< Words, a date or a short number.
        border,    ///< Drawn between or around rows.
        vacant,    ///< A spreadsheet's row with nothing in it.
        row,       ///< A row of a grid, or a whole puzzle that is as short as one.
        puzzle,    ///< A whole puzzle, perhaps among other things.
    };

    Kind kind = Kind::end;
    std::size_t number = 0;
    /// Whether empty lines or comments came just before it.
    bool after_gap = false;
    /// The same, comments aside.
    bool after_empty_line = false;
    /// With Unicode's lines and spaces turned into ASCII.
    std::string text;
    /// How much of the text comes before a comment or a rating.
    std::size_t body_size = 0;

    /// The cells of a row or a puzzle.
    std::vector<Mark> marks;
    /// Whether each cell is a word of its own, and so may be a number of several digits.
    bool spaced = false;
    /// How many cells come before the first bar or group's end, or 0.
    std::size_t box_width = 0;
    /// The one character that a row such as `---------` is made of, or 0. Such a row may be a border instead.
    char filler = 0;

    /// The comma, semicolon or tab that makes this a spreadsheet's row, or 0.
    char delimiter = 0;
    /// A spreadsheet's cells, with `no_mark` for the empty ones.
    std::vector<Mark> fields;

    /// Where a puzzle starts, and the text after it.
    std::size_t puzzle_start = 0;
    std::size_t remark_start = 0;

    [[nodiscard]] bool is(Kind other) const { return kind == other; }
    [[nodiscard]] std::string_view body() const { return std::string_view(text).substr(0, body_size); }
    /// Whether it is a border, or could be one.
    [[nodiscard]] bool is_drawn() const { return is(Kind::border) || filler != 0; }
};

/// The caller fills in `number`, `after_gap` and `after_empty_line`.
Line classify(std::string_view text, bool is_piece = false);

/// The error for a line that is binary or overlong.
ReadError unreadable_fault(const Line& line);

/// Whether a word is meant as a puzzle, even if a damaged one. It may lack blanks and figures only if it is long.
bool looks_like_puzzle(std::string_view word);

}  // namespace dlx::sudoku::text
