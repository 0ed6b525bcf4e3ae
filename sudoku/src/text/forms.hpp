#pragma once

/// The forms that a puzzle may take. Each reader starts at the current line, and has passed the puzzle's lines by the
/// time that it returns or throws `ParseError`.

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/sudoku/text.hpp"
#include "text/lines.hpp"

namespace dlx::sudoku::text {

/// Reads the 81 characters that start most lines of most files. Returns false, with the digits spoilt, for all else.
bool read_classic(std::string_view text, std::size_t line, const ReadSettings& settings, Puzzle& puzzle);

/// Reads a line that holds a whole puzzle.
void read_line(const Line& line, const ReadSettings& settings, Puzzle& puzzle);

/// Whether the current row, which may be as long as a small puzzle, is one.
bool is_whole_puzzle(Lines& lines, const ReadSettings& settings);

/// A table whose header names a column of puzzles.
class Table {
public:
    /// The table that `text` is the header of, if any.
    static std::optional<Table> headed_by(std::string_view text);

    /// Returns false, and passes nothing, if the current line is not one of its rows.
    bool read(Lines& lines, const ReadSettings& settings, Puzzle& puzzle);

private:
    char delimiter_ = 0;
    std::size_t puzzle_column_ = 0;
    std::optional<std::size_t> solution_column_;
    /// A title may look like a header, so only a second known column or a first puzzle makes this certain.
    bool is_certain_ = false;
    std::vector<std::string_view> fields_;
};

/// Reads a grid with a line for each row, which lies under the rule `border` unless that is empty.
/// Returns false if the current line turns out to be a title or a rule, and then passes nothing.
bool read_block(Lines& lines, std::string_view border, const ReadSettings& settings, Puzzle& puzzle);

/// The grids of a spreadsheet in which a blank is an empty field.
class Sheet {
public:
    static bool starts(Lines& lines);

    /// Finds the grids, and passes no line.
    Sheet(Lines& lines, const ReadSettings& settings);

    /// Returns false after the last grid, having passed all of the sheet.
    bool read(Lines& lines, const ReadSettings& settings, Puzzle& puzzle);

private:
    /// The earliest and latest row at which a grid could start.
    struct Start {
        std::ptrdiff_t earliest = 0;
        std::ptrdiff_t latest = 0;
    };

    void gather(Lines& lines);
    void place_columns(const ReadSettings& settings);
    void place_grids();

    std::vector<const Line*> rows_;
    std::size_t line_count_ = 0;
    std::optional<Shape> shape_;
    std::size_t first_column_ = 0;
    std::deque<Start> starts_;
    std::optional<ParseError> fault_;
};

/// Whether the current line is the `N K` that comes before triples.
bool starts_triples(Lines& lines);
void read_triples(Lines& lines, const ReadSettings& settings, Puzzle& puzzle);

/// Says why `side` is not the side of a grid.
std::string side_fault(std::size_t side, const ReadSettings& settings);

}  // namespace dlx::sudoku::text
