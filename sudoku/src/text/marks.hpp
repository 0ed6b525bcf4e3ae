#pragma once

/// Cells as they are written, and the digits that they stand for.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "dlx/sudoku/text.hpp"

namespace dlx::sudoku::text {

/// The largest side at which each digit has a character of its own.
inline constexpr int max_compact_side = 35;

/// A cell before its grid's alphabet is known: a character, `first_number` plus a number, or one of those below.
using Mark = std::uint16_t;

inline constexpr Mark no_mark = 0;
/// A word that is neither a number nor a blank.
inline constexpr Mark bad_mark = 1;
inline constexpr Mark first_number = 256;

constexpr bool is_figure(int mark) { return mark >= '0' && mark <= '9'; }
constexpr bool is_digit(int mark) { return mark >= '1' && mark <= '9'; }
constexpr bool is_letter(int mark) { return (mark >= 'A' && mark <= 'Z') || (mark >= 'a' && mark <= 'z'); }
/// 0 for A or a, 1 for B or b, and so on.
constexpr std::size_t letter_rank(int letter) { return (letter | 0x20) - 'a'; }
/// A sign for an empty cell, other than 0. The letter x is one only in an alphabet that ends before it.
constexpr bool is_blank(int mark) {
    return mark == '.' || mark == '_' || mark == '-' || mark == '*' || mark == '?' || mark == 'x' || mark == 'X';
}

/// A row, a column and a digit of a 9×9 grid, in some order.
constexpr bool is_three_digits(std::string_view word) {
    return word.size() == 3 && is_digit(word[0]) && is_digit(word[1]) && is_digit(word[2]);
}

/// Spreadsheets and data frames may write the whole number 5 as 5.0.
constexpr std::string_view without_point(std::string_view word) {
    return word.size() > 2 && word.ends_with(".0") ? word.substr(0, word.size() - 2) : word;
}

/// The mark of a cell that is a word of its own.
Mark mark_of(std::string_view word);

/// The characters of the digits from 1 up.
std::string_view characters_of(Alphabet alphabet, bool lower_case = false);

/// The square root of `number` if that is whole, or else 0.
std::size_t whole_root(std::size_t number);

/// The shape that the settings allow for a grid of this side, whose boxes are drawn `box_width` wide if that is not 0.
std::optional<Shape> shape_for(std::size_t side, std::size_t box_width, const ReadSettings& settings);

/// Whether the settings allow a 9×9 grid.
inline bool allows_nine(const ReadSettings& settings) { return settings.shape.value_or(Shape()).side() == 9; }

/// The errors for a side that `shape_for` refuses, a row that is not as wide as the others, and a grid that is not
/// square.
ReadError side_fault(std::size_t line, std::size_t side, const ReadSettings& settings);
ReadError width_fault(std::size_t line, std::size_t width, std::size_t wanted);
ReadError height_fault(std::size_t line, std::size_t height, std::size_t width);

/// Whether cells are a map of regions: each label is as common as the grid is wide, and most have a like neighbour.
template <class Label, std::size_t Extent>
bool are_labels(std::span<Label, Extent> cells) {
    std::size_t side = 4;
    while (side * side < cells.size()) ++side;
    if (side * side != cells.size() || side > max_compact_side) return false;
    const auto is_even = [&](Label label) { return std::cmp_equal(std::ranges::count(cells, label), side); };
    if (!is_even(cells.front())) return false;
    std::size_t alike = 0;
    for (std::size_t cell = 1; cell < cells.size(); ++cell)
        alike +=
            (cell % side != 0 && cells[cell] == cells[cell - 1]) || (cell >= side && cells[cell] == cells[cell - side])
                ? 1
                : 0;
    return 3 * alike > cells.size() && std::ranges::all_of(cells, is_even);
}

/// A grid's cells, and where they stood.
struct Writing {
    Shape shape;
    std::span<const Mark> marks;
    bool spaced = false;
    /// The line of each row, or the one line of them all.
    std::span<const std::size_t> lines;
};

/// The puzzle has the layout of a line if each cell is a character, and of numbers if not.
/// Throws `ReadError` for a mark that is not a digit, or an alphabet that is in doubt.
Puzzle decode(const Writing& writing, const ReadSettings& settings);

/// Has the answer to a decoded puzzle written as `pattern` has it. Returns false if that has not one place a cell.
bool use_pattern(Puzzle& puzzle, std::string pattern);

Puzzle empty_puzzle(Shape shape, std::size_t line, Layout::Style style = Layout::Style::line);

/// Leaves a cell of a 9×9 puzzle only the digits that are `written`. A lone one is a given.
void set_candidates(Puzzle& puzzle, std::uint32_t cell, std::string_view written);

}  // namespace dlx::sudoku::text
